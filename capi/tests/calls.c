// Every call of the header, on sound and unsound arguments. Compiles as C and as C++.

#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "ninefold.h"

#define OK(call) assert((call) == NINEFOLD_STATUS_OK)

// MANY is more than the library takes at once.
enum { CELLS = 81, KINDS = 5, MANY = 5000 };

static const char *const TEXTS[KINDS] = {
    "....8653.6935..2.4852.4...6..895...2.7..2..4.12.87...59.7........47.56.3.15......",
    "741286539693517284852349176438951762579623841126874395967132458284795613315468927",
    "11...............................................................................",
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125",
    "12345678.........9...............................................................",
};
static const char *const CHECKED[KINDS] = {"valid", "solved", "duplicate", "valid", "no-digit"};
static const char *const SOLVED[KINDS] = {"solved", "solved", "duplicate", "solved", "no-digit"};
static const uint64_t COUNTS[KINDS] = {1, 1, 0, 2, 0};

static uint8_t grids[MANY * CELLS], solutions[MANY * CELLS], others[MANY * CELLS];
static uint16_t marks[MANY * CELLS];
static NinefoldOutcome outcomes[MANY];
static uint64_t counts[MANY];

static bool is(NinefoldOutcome outcome, const char *name) {
    return strcmp(ninefold_outcome_name(outcome), name) == 0;
}

// Also spoils the outcomes, so that the next call must write them.
static void expect_outcomes(const char *const names[KINDS]) {
    for (size_t nth = 0; nth < MANY; nth++) assert(is(outcomes[nth], names[nth % KINDS]));
    memset(outcomes, 0xff, sizeof outcomes);
}

static void expect_counts(void) {
    for (size_t nth = 0; nth < MANY; nth++) assert(counts[nth] == COUNTS[nth % KINDS]);
    memset(counts, 0xff, sizeof counts);
}

static void parse(void) {
    for (size_t nth = 0; nth < MANY; nth++) {
        const char *text = TEXTS[nth % KINDS];
        char line[9 * CELLS];
        for (int mark = 0; mark < 9 * CELLS; mark++) {
            char given = text[mark / 9], digit = (char)('1' + mark % 9);
            line[mark] = given == '.' || given == digit ? digit : '.';
        }
        OK(ninefold_parse(text, CELLS, &grids[nth * CELLS]));
        OK(ninefold_parse_marks(line, sizeof line, &marks[nth * CELLS]));
    }
    assert(grids[0] == 0 && grids[4] == 8 && marks[0] == 511 && marks[4] == 128);
}

static void batches(void) {
    OK(ninefold_check(NULL, grids, MANY, outcomes));
    expect_outcomes(CHECKED);
    OK(ninefold_check_marks(NULL, marks, MANY, outcomes));
    expect_outcomes(CHECKED);
    OK(ninefold_count(NULL, grids, MANY, 9, counts));
    expect_counts();
    OK(ninefold_count_marks(NULL, marks, MANY, 9, counts));
    expect_counts();

    OK(ninefold_solve(NULL, grids, MANY, solutions, outcomes));
    expect_outcomes(SOLVED);
    assert(memcmp(solutions, &grids[CELLS], CELLS) == 0 && solutions[2 * CELLS] == 0);
    OK(ninefold_solve_marks(NULL, marks, MANY, others, outcomes));
    expect_outcomes(SOLVED);
    assert(memcmp(solutions, others, sizeof others) == 0);
    memcpy(others, grids, sizeof others);
    OK(ninefold_solve(NULL, others, MANY, others, outcomes));
    assert(memcmp(solutions, others, sizeof others) == 0);

    const char *const graded[] = {"blank-cell", "solved", "changed-given", "solved", "changed-given"};
    for (size_t nth = 0; nth < MANY; nth += KINDS) solutions[nth * CELLS] = 0;
    OK(ninefold_verify(NULL, grids, solutions, MANY, outcomes));
    expect_outcomes(graded);
    OK(ninefold_verify_marks(NULL, marks, solutions, MANY, outcomes));
    expect_outcomes(graded);
}

static NinefoldOutcome checked(const NinefoldSolver *solver, size_t kind) {
    OK(ninefold_check(solver, &grids[kind * CELLS], 1, outcomes));
    return outcomes[0];
}

static void options(void) {
    NinefoldSolver *solver = ninefold_solver_new();
    OK(ninefold_solver_set_backend(solver, "scalar"));
    OK(ninefold_solver_set_smax(solver, 0));
    assert(is(checked(solver, 3), "smax"));
    OK(ninefold_solver_set_smax(solver, -1));
    OK(ninefold_solver_set_backend(solver, "auto"));
    OK(ninefold_solver_set_unique(solver, true));
    assert(is(checked(solver, 3), "multiple-solutions"));
    OK(ninefold_solver_set_rules_only(solver, true));
    assert(checked(solver, 4) == NINEFOLD_OUTCOME_VALID);
    assert(ninefold_solver_set_backend(solver, "abacus") == NINEFOLD_STATUS_BAD_BACKEND);
    assert(ninefold_solver_set_backend(solver, NULL) == NINEFOLD_STATUS_BAD_ARGUMENT);
    assert(ninefold_solver_set_unique(NULL, true) == NINEFOLD_STATUS_BAD_ARGUMENT);
    ninefold_solver_free(solver);
    ninefold_solver_free(NULL);
}

static void refusals(void) {
    OK(ninefold_solve(NULL, NULL, 0, NULL, NULL));
    assert(ninefold_check(NULL, NULL, 1, outcomes) == NINEFOLD_STATUS_BAD_ARGUMENT);
    assert(ninefold_check(NULL, grids, 1, NULL) == NINEFOLD_STATUS_BAD_ARGUMENT);
    assert(ninefold_check(NULL, grids, SIZE_MAX, outcomes) == NINEFOLD_STATUS_BAD_ARGUMENT);
    assert(ninefold_parse(NULL, 0, grids) == NINEFOLD_STATUS_BAD_ARGUMENT);
    assert(ninefold_parse(TEXTS[0], CELLS - 1, grids) == NINEFOLD_STATUS_BAD_PUZZLE);
    assert(ninefold_parse_marks("\xff", 1, marks) == NINEFOLD_STATUS_BAD_PUZZLE);
    grids[MANY * CELLS - 1] = 10;
    marks[MANY * CELLS - 1] = 512;
    counts[0] = 77;
    assert(ninefold_count(NULL, grids, MANY, 2, counts) == NINEFOLD_STATUS_BAD_PUZZLE);
    assert(ninefold_count_marks(NULL, marks, MANY, 2, counts) == NINEFOLD_STATUS_BAD_PUZZLE);
    assert(counts[0] == 77 && is((NinefoldOutcome)200, "failed"));
}

int main(void) {
    parse();
    batches();
    options();
    refusals();
    return 0;
}
