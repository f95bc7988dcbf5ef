/* The solver's options. */
#include "common/solving.h"

void *solving_new(void *self)
{
    struct cli *cli = self;
    gk_solver *solver = cli_need(gk_solver_new());
    CLI_PASS(cli, gk_solver_set, solver, "depth nodes memory language");
    return solver;
}

void solving_free(void *solver)
{
    gk_solver_free(solver);
}
