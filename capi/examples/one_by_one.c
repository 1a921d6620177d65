// Calls the solver once for each puzzle, as a --caller of scripts/race.py: one_by_one LIMIT FILE.
// It prints each count, and the time of the calls on standard error. At a limit of 1 it solves.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "ninefold.h"

enum { BATCH = 65536, CELLS = 81 };

static uint8_t puzzles[BATCH][CELLS];
static uint64_t counts[BATCH];

static NinefoldStatus call(const NinefoldSolver *solver, size_t nth, uint64_t limit) {
    if (limit > 1) {
        return ninefold_count(solver, puzzles[nth], 1, limit, &counts[nth]);
    }
    uint8_t solution[CELLS];
    NinefoldOutcome outcome = NINEFOLD_OUTCOME_SOLVED;
    NinefoldStatus status = ninefold_solve(solver, puzzles[nth], 1, solution, &outcome);
    counts[nth] = outcome == NINEFOLD_OUTCOME_SOLVED;
    return status;
}

int main(int count, char **arguments) {
    FILE *file = count == 3 ? fopen(arguments[2], "r") : NULL;
    if (!file) {
        fputs("usage: one_by_one LIMIT FILE\n", stderr);
        return 2;
    }
    uint64_t limit = strtoull(arguments[1], NULL, 10);
    NinefoldSolver *solver = ninefold_solver_new();
    clock_t ticks = 0;
    bool failed = false;
    while (!failed && !feof(file) && !ferror(file)) {
        char line[256];
        size_t size = 0;
        while (size < BATCH && fgets(line, sizeof line, file)) {
            failed |= ninefold_parse(line, strlen(line), puzzles[size++]) != NINEFOLD_STATUS_OK;
        }
        ticks -= clock();
        for (size_t nth = 0; nth < size; nth++) {
            failed |= call(solver, nth, limit) != NINEFOLD_STATUS_OK;
        }
        ticks += clock();
        for (size_t nth = 0; nth < size; nth++) {
            printf("%" PRIu64 "\n", counts[nth]);
        }
    }
    failed |= ferror(file) != 0;
    ninefold_solver_free(solver);
    fclose(file);
    if (failed) {
        fputs("not every line is a grid\n", stderr);
        return 2;
    }
    fprintf(stderr, "seconds %.6f\n", (double)ticks / CLOCKS_PER_SEC);
    return 0;
}
