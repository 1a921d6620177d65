// Solves the puzzles on standard input, one a line, and has each solution graded. The author of
// another solver would put its answers in the place of ninefold's.

#include <stdio.h>
#include <string.h>

#include "ninefold.h"

enum { BATCH = 1024, CELLS = 81 };

static uint8_t puzzles[BATCH * CELLS], answers[BATCH * CELLS];

// Prints each solution, or why there is none. False if a call fails or an answer is wrong.
static bool solve_batch(const NinefoldSolver *solver, size_t count) {
    NinefoldOutcome outcomes[BATCH], grades[BATCH];
    if (ninefold_solve(solver, puzzles, count, answers, outcomes) != NINEFOLD_STATUS_OK ||
        ninefold_verify(solver, puzzles, answers, count, grades) != NINEFOLD_STATUS_OK) {
        return false;
    }
    for (size_t nth = 0; nth < count; nth++) {
        if (outcomes[nth] != NINEFOLD_OUTCOME_SOLVED) {
            puts(ninefold_outcome_name(outcomes[nth]));
            continue;
        }
        if (grades[nth] != NINEFOLD_OUTCOME_SOLVED) {
            fprintf(stderr, "wrong answer: %s\n", ninefold_outcome_name(grades[nth]));
            return false;
        }
        for (size_t cell = 0; cell < CELLS; cell++) {
            putchar('0' + answers[nth * CELLS + cell]);
        }
        putchar('\n');
    }
    return true;
}

static bool solve_all(const NinefoldSolver *solver) {
    char line[256];
    size_t count = 0;
    while (fgets(line, sizeof line, stdin)) {
        if (ninefold_parse(line, strlen(line), &puzzles[count * CELLS]) != NINEFOLD_STATUS_OK) {
            fprintf(stderr, "not a grid: %s", line);
            return false;
        }
        count = (count + 1) % BATCH;
        if (count == 0 && !solve_batch(solver, BATCH)) {
            return false;
        }
    }
    return solve_batch(solver, count);
}

int main(void) {
    NinefoldSolver *solver = ninefold_solver_new();
    ninefold_solver_set_unique(solver, true);
    bool is_done = solve_all(solver);
    ninefold_solver_free(solver);
    return is_done ? 0 : 2;
}
