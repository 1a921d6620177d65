// ninefold: validates and solves 9x9 Sudoku in bulk.
//
// A grid is 81 bytes in reading order, 0 for a blank and 1 to 9 for a digit. Pencil marks are 81
// masks, in which bit 0 stands for 1 and bit 8 for 9. A batch is `count` of either, end to end, and
// each output has room for `count` results. A few hundred puzzles a call give full speed.
//
// No call starts a thread or keeps a pointer. Threads may share a solver while none changes it.

#ifndef NINEFOLD_H
#define NINEFOLD_H

// Generated: edit capi/src, then run `cbindgen -o include/ninefold.h` in capi.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a call ended. After an error other than a fault, it has written nothing.
typedef enum {
  // It did its work, whatever it found of the puzzles.
  NINEFOLD_STATUS_OK = 0,
  // A pointer is null or misaligned, or no array can hold `count` puzzles.
  NINEFOLD_STATUS_BAD_ARGUMENT = 1,
  // A cell is above 9, a mask is above 511, or a text is no grid.
  NINEFOLD_STATUS_BAD_PUZZLE = 2,
  // There is no such back end, or this processor cannot run it.
  NINEFOLD_STATUS_BAD_BACKEND = 3,
  // A bug in ninefold, which is described on standard error.
  NINEFOLD_STATUS_FAULT = 4,
} NinefoldStatus;

// What is so of one puzzle or answer. A later release may add failures.
enum NinefoldOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The grid is full and breaks no rule, a solution was written, or the answer is correct.
  NINEFOLD_OUTCOME_SOLVED = 0,
  // The puzzle has blanks, and passes.
  NINEFOLD_OUTCOME_VALID = 1,
  // A row, column or box repeats a digit.
  NINEFOLD_OUTCOME_DUPLICATE = 2,
  // No solution: a cell has no possible digit.
  NINEFOLD_OUTCOME_NO_DIGIT = 3,
  // No solution: a row, column or box has no place for a digit.
  NINEFOLD_OUTCOME_NO_PLACE = 4,
  // No solution, for no such plain reason.
  NINEFOLD_OUTCOME_NO_SOLUTION = 5,
  // Several solutions, where the solver requires one.
  NINEFOLD_OUTCOME_MULTIPLE_SOLUTIONS = 6,
  // Unknown: the cap on nested guesses cut the search short.
  NINEFOLD_OUTCOME_SMAX = 7,
  // The answer does not keep a given, or has a digit that the marks rule out.
  NINEFOLD_OUTCOME_CHANGED_GIVEN = 8,
  // The answer is unfinished.
  NINEFOLD_OUTCOME_BLANK_CELL = 9,
  // A failure that has no number yet.
  NINEFOLD_OUTCOME_FAILED = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum NinefoldOutcome NinefoldOutcome;
#else
typedef uint8_t NinefoldOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Options. Where a batch call takes one, null stands for a new one.
typedef struct NinefoldSolver NinefoldSolver;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The word for an outcome, such as `no-solution`, or `failed` for a number that is none. It is
// never null, and must not be freed.
const char *ninefold_outcome_name(uint8_t outcome);

// Reads a grid from 81 characters, on one line or nine, into 81 cells. A blank is one of
// `. 0 - _ x X *`. The text need not end with a null byte.
NinefoldStatus ninefold_parse(const char *text, size_t length, uint8_t *cells);

// Says whether each grid is solved, can be solved, or neither.
NinefoldStatus ninefold_check(const NinefoldSolver *solver,
                              const uint8_t *puzzles,
                              size_t count,
                              NinefoldOutcome *outcomes);

// Writes a solution for each puzzle, or 81 zeros where the outcome is a failure. `solutions` may
// be `puzzles` itself.
NinefoldStatus ninefold_solve(const NinefoldSolver *solver,
                              const uint8_t *puzzles,
                              size_t count,
                              uint8_t *solutions,
                              NinefoldOutcome *outcomes);

// Counts each puzzle's solutions, and stops at `limit`. No option but the back end applies.
NinefoldStatus ninefold_count(const NinefoldSolver *solver,
                              const uint8_t *puzzles,
                              size_t count,
                              uint64_t limit,
                              uint64_t *counts);

// Says whether each answer solves its puzzle. Any solution is correct.
NinefoldStatus ninefold_verify(const NinefoldSolver *solver,
                               const uint8_t *puzzles,
                               const uint8_t *answers,
                               size_t count,
                               NinefoldOutcome *outcomes);

// Reads pencil marks from 729 characters, nine for each cell, into 81 masks. The text need
// not end with a null byte.
NinefoldStatus ninefold_parse_marks(const char *text, size_t length, uint16_t *masks);

// As `ninefold_check`, for pencil marks.
NinefoldStatus ninefold_check_marks(const NinefoldSolver *solver,
                                    const uint16_t *puzzles,
                                    size_t count,
                                    NinefoldOutcome *outcomes);

// As `ninefold_solve`, for pencil marks.
NinefoldStatus ninefold_solve_marks(const NinefoldSolver *solver,
                                    const uint16_t *puzzles,
                                    size_t count,
                                    uint8_t *solutions,
                                    NinefoldOutcome *outcomes);

// As `ninefold_count`, for pencil marks.
NinefoldStatus ninefold_count_marks(const NinefoldSolver *solver,
                                    const uint16_t *puzzles,
                                    size_t count,
                                    uint64_t limit,
                                    uint64_t *counts);

// As `ninefold_verify`, for pencil marks.
NinefoldStatus ninefold_verify_marks(const NinefoldSolver *solver,
                                     const uint16_t *puzzles,
                                     const uint8_t *answers,
                                     size_t count,
                                     NinefoldOutcome *outcomes);

// A solver on the fastest back end, with no cap, that accepts several solutions.
NinefoldSolver *ninefold_solver_new(void);

// Frees a solver. Null is ignored.
void ninefold_solver_free(NinefoldSolver *solver);

// Caps the nested guesses of checking and solving, as `--smax` does. A negative number lifts it.
NinefoldStatus ninefold_solver_set_smax(NinefoldSolver *solver, int32_t smax);

// Makes checking and solving reject a puzzle with several solutions.
NinefoldStatus ninefold_solver_set_unique(NinefoldSolver *solver, bool unique);

// Makes checking look for broken rules alone, and never search.
NinefoldStatus ninefold_solver_set_rules_only(NinefoldSolver *solver, bool rules_only);

// Chooses the instruction set: `auto`, `scalar`, `sse2`, `sse4.2`, `avx2`, `avx512` or `neon`.
NinefoldStatus ninefold_solver_set_backend(NinefoldSolver *solver, const char *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* NINEFOLD_H */
