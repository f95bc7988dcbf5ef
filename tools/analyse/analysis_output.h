/* What gounki-analyse prints that is not a record. A lack of memory shows in the text's status. */
#ifndef ANALYSE_ANALYSIS_OUTPUT_H
#define ANALYSE_ANALYSIS_OUTPUT_H

#include "common/position_jobs.h"

/* These two append to the job's text. */
void put_ranking_text(struct position_job *job, const gk_ranking *ranking,
                      const gk_spelling *spelling);
void put_ranking_json(struct position_job *job, const gk_ranking *ranking);
/* Appends a line that says why the job has failed. */
void put_error_json(const struct position_job *job, gk_text *out);
/* Appends a line for each ply of the job's record. */
void put_review_json(const struct position_job *job, gk_text *out);

#endif
