/* Go's rule sets, and counting by territory and by area. Life and death are never guessed. */
#include "base/chars.h"
#include "games/go/go.h"

bool go_rules_named(const char *name, struct go_rules *rules)
{
    static const struct {
        const char *names[16];
        struct go_rules rules;
    } sets[] = {
        {{"", "none", "japanese", "japan", "jp", "jpn", "korean", "korea", "日本", "한국",
          "japonaise", "japonaises", "japanisch", "japanische"},
         {.suicide = false}},
        {{"chinese", "china", "cn", "chn", "中国", "中國", "중국", "chinoise", "chinoises",
          "chinesisch", "chinesische"},
         {.by_area = true, .repetition = REPETITION_POSITIONAL, .compensation = COMPENSATE_ALL}},
        {{"aga", "bga", "french", "française", "françaises"},
         {.by_area = true,
          .repetition = REPETITION_SITUATIONAL,
          .compensation = COMPENSATE_ALL_BUT_ONE}},
        {{"newzealand", "nz"},
         {.suicide = true, .by_area = true, .repetition = REPETITION_SITUATIONAL}},
        {{"tromptaylor", "tt", "ing", "ings", "goe", "应氏", "應氏"},
         {.suicide = true, .by_area = true, .repetition = REPETITION_POSITIONAL}}};
    char plain[96];
    size_t size = 0;
    for (; *name && size + 1 < sizeof plain; name++)
        if (is_alnum(*name) || *name & 0x80)
            plain[size++] = to_lower(*name);
    plain[size] = '\0';
    static const char *const endings[] = {"rules", "ruleset", "rule",   "scoring", "regeln",
                                          "规则",  "規則",    "ルール", "룰"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (size > strlen(endings[i]) && same(plain + size - strlen(endings[i]), endings[i]))
            plain[size -= strlen(endings[i])] = '\0';
    /* French puts the word for rules first, as in "règles chinoises". */
    const size_t lead = starts_with(plain, "règle") ? strlen("règle") : 0;
    const size_t start = lead + (lead && plain[lead] == 's');
    *rules = sets[0].rules;
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (find_word(sets[i].names, plain + start, size - start) >= 0) {
            *rules = sets[i].rules;
            return true;
        }
    /* KataGo spells out each rule, as in koSIMPLEscoreAREAtaxNONEsui1. */
    if (!starts_with(plain, "ko") || !strstr(plain, "score"))
        return false;
    rules->suicide = strstr(plain, "sui1") != NULL;
    rules->by_area = strstr(plain, "scorearea") != NULL;
    rules->has_button = strstr(plain, "button1") != NULL;
    rules->tax = strstr(plain, "taxall")    ? TAX_GROUPS
                 : strstr(plain, "taxseki") ? TAX_SEKI
                                            : TAX_NONE;
    if (starts_with(plain, "kopositional"))
        rules->repetition = REPETITION_POSITIONAL;
    else if (starts_with(plain, "kosituational"))
        rules->repetition = REPETITION_SITUATIONAL;
    return true;
}

struct go_tally {
    uint8_t living[GRID_AREA]; /* enum content; EDGE too once an empty point is counted */
    uint8_t owner[GRID_AREA];  /* the colour of its living stone or its territory, else EMPTY */
    int territory[2], area[2], prisoners[2];
};

static void count_stones(const struct grid *grid, struct go_tally *tally)
{
    memset(tally->living, EDGE, sizeof tally->living);
    memset(tally->owner, EDGE, sizeof tally->owner);
    for (int y = 0; y < grid->state.rows; y++)
        for (int x = 0; x < grid->state.columns; x++) {
            const struct cell_view view = grid_view(&grid->state, x, y);
            const bool alive = view.owner != GK_NOBODY && !(view.flags & GK_CELL_DEAD);
            tally->living[grid_point(x, y)] = (uint8_t)(alive ? stone_of(view.owner) : EMPTY);
            tally->owner[grid_point(x, y)] = tally->living[grid_point(x, y)];
            if (alive)
                tally->area[view.owner]++;
            else if (view.owner != GK_NOBODY)
                tally->prisoners[other_side(view.owner)]++;
            if (view.flags & (GK_CELL_WHITE_TERRITORY | GK_CELL_BLACK_TERRITORY)) {
                const gk_side side = view.flags & GK_CELL_WHITE_TERRITORY ? GK_WHITE : GK_BLACK;
                tally->territory[side] += !alive;
                tally->area[side] += !alive;
                if (!alive)
                    tally->owner[grid_point(x, y)] = (uint8_t)stone_of(side);
            }
        }
}

static void count_region(struct go_tally *tally, int start)
{
    uint16_t region[MOST_LINES * MOST_LINES];
    bool touches[EDGE + 1] = {false};
    int size = 0;
    region[size++] = (uint16_t)start;
    tally->living[start] = EDGE;
    for (int done = 0; done < size; done++)
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            const int next = region[done] + steps[i];
            touches[tally->living[next]] = true;
            if (tally->living[next] == EMPTY) {
                tally->living[next] = EDGE;
                region[size++] = (uint16_t)next;
            }
        }
    if (touches[WHITE_STONE] != touches[BLACK_STONE]) {
        tally->territory[touches[BLACK_STONE]] += size;
        tally->area[touches[BLACK_STONE]] += size;
        for (int i = 0; i < size; i++)
            tally->owner[region[i]] = touches[BLACK_STONE] ? BLACK_STONE : WHITE_STONE;
    }
}

/* A group is a side's stones and territory that are connected. One that touches a neutral point is
 * in seki, and its territory does not count. With TAX_GROUPS, each other group pays two points. */
static void tax_group(struct go_tally *tally, int start, enum tax tax)
{
    uint16_t group[MOST_LINES * MOST_LINES];
    const uint8_t colour = tally->owner[start];
    bool in_seki = false;
    int size = 0, territory = 0;
    group[size++] = (uint16_t)start;
    tally->owner[start] = EDGE;
    for (int done = 0; done < size; done++) {
        territory += tally->living[group[done]] != colour;
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            const int next = group[done] + steps[i];
            in_seki |= tally->owner[next] == EMPTY;
            if (tally->owner[next] == colour) {
                tally->owner[next] = EDGE;
                group[size++] = (uint16_t)next;
            }
        }
    }
    const int paid = in_seki ? territory : tax == TAX_GROUPS ? 2 : 0;
    tally->territory[colour == BLACK_STONE] -= paid;
    tally->area[colour == BLACK_STONE] -= paid;
}

void go_count(const struct state *state, struct score *score)
{
    const struct go *go = (const struct go *)state;
    const struct recent *recent = &go->grid.recent;
    struct go_tally tally = {.prisoners = {(int)state->captures[0], (int)state->captures[1]}};
    count_stones(&go->grid, &tally);
    for (int point = 0; !recent->has_territory && point < GRID_AREA; point++)
        if (tally.living[point] == EMPTY)
            count_region(&tally, point);
    /* Before play has ended, neutral points do not show a seki. */
    const bool is_taxed = go->rules.tax != TAX_NONE && recent->passes >= 2;
    for (int point = 0; is_taxed && point < GRID_AREA; point++)
        if (tally.owner[point] == BLACK_STONE || tally.owner[point] == WHITE_STONE)
            tax_group(&tally, point, go->rules.tax);

    double compensation = 0;
    if (go->handicap >= 2 && go->rules.compensation != COMPENSATE_NOTHING)
        compensation = go->handicap - (go->rules.compensation == COMPENSATE_ALL_BUT_ONE);
    score->territory = tally.territory[GK_BLACK] + tally.prisoners[GK_BLACK] -
                       tally.territory[GK_WHITE] - tally.prisoners[GK_WHITE] - go->komi;
    score->area = tally.area[GK_BLACK] - tally.area[GK_WHITE] - go->komi - compensation;
    if (go->rules.has_button && recent->first_pass)
        score->area += recent->first_pass == BLACK_STONE ? 0.5 : -0.5;
    score->by_rules = go->rules.by_area ? score->area : score->territory;
    score->from_territory_marks = recent->has_territory;
    score->settled = recent->passes >= 2 && (recent->has_territory || recent->has_dead);
}

gk_side go_winner(const struct state *state)
{
    const struct recent *recent = &((const struct grid *)state)->recent;
    struct score score;
    if (recent->passes < 2 || (!recent->has_territory && !recent->has_dead))
        return state->winner;
    go_count(state, &score);
    return score.by_rules > 0 ? GK_BLACK : score.by_rules < 0 ? GK_WHITE : GK_NOBODY;
}
