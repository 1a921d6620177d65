use ninefold::{Candidates, Cell, Grid, Mistake, Reason, Solver, Verdict};

use super::minimize::shuffled;
use super::with;
use crate::reference::{self, Cells};
use crate::samples::{Random, solvers};

fn edited(marks: &Candidates, cell: usize, edit: impl Fn(u16) -> u16) -> Candidates {
    let mut masks = *marks.masks();
    masks[cell] = edit(masks[cell]);
    Candidates::from_masks(masks).unwrap()
}

/// A solution and so many other digits in each cell, so that there is no given.
fn blurred(solution: &Cells, others: u32, random: &mut Random) -> Candidates {
    let blur = |digit: u8| {
        let mut mask: u16 = 1 << (digit - 1);
        while mask.count_ones() <= others {
            mask |= 1 << random.below(9);
        }
        mask
    };
    Candidates::from_masks(solution.map(blur)).unwrap()
}

/// With no, one or several solutions.
fn samples(seed: u64, count: usize) -> Vec<Candidates> {
    let mut random = Random::new(seed);
    let sample =
        |nth: usize| {
            let marks = blurred(&random.full_grid(), 1 + nth as u32 % 3, &mut random);
            edited(&marks, random.below(81), |mask| {
                if nth.is_multiple_of(4) { mask ^ 0x1ff } else { mask }
            })
        };
    (0..count).map(sample).collect()
}

/// Every solution, by trying each digit in the cell with the fewest.
fn plain_solutions(marks: &Candidates, cells: Cells, found: &mut Vec<Grid>) {
    let options = |cell: usize| {
        let mut digits = reference::options(&cells, cell);
        digits.retain(|digit| marks.masks()[cell] >> (digit - 1) & 1 == 1);
        (cell, digits)
    };
    let blanks = (0..81).filter(|&cell| cells[cell] == 0);
    let grid = Grid::from_cells(cells).unwrap();
    let Some((cell, digits)) = blanks.map(options).min_by_key(|(_, digits)| digits.len()) else {
        return found.push(grid);
    };
    for digit in digits {
        plain_solutions(marks, *with(&grid, cell, digit).cells(), found);
    }
}

#[test]
fn the_line_reads_back_and_says_what_is_wrong() {
    let marks = samples(50, 1)[0];
    let line = marks.to_string();
    assert_eq!(line.parse(), Ok(marks));
    assert_eq!(
        format!("\u{feff}{}\n {}\r\n", &line[..81], &line[81..].replace('.', "0")).parse(),
        Ok(marks)
    );
    assert!(edited(&Candidates::ALL, 0, |_| 0b101).to_string().starts_with("1.3......123456789"));
    let problem = |text: &str| text.parse::<Candidates>().unwrap_err().to_string();
    assert_eq!(problem(&line[1..]), "pencil marks have 728 characters, expected 729");
    for wrong in ['3', 'é'] {
        let expected = format!("row 1, column 2 has '{wrong}' in the place of 2 or a blank");
        assert_eq!(problem(&format!("{}{wrong}{}", &line[..10], &line[11..])), expected);
    }
}

#[test]
fn a_grid_as_marks_gets_the_answers_of_the_grid() {
    let grids = Random::new(51).grids(150);
    let marks: Vec<Candidates> = grids.iter().map(|&grid| grid.into()).collect();
    assert!(marks.iter().map(Candidates::givens).eq(grids.iter().copied()));
    let plain = Solver::new();
    let capped = [0, 2].map(|smax| plain.with_smax(Some(smax)));
    for solver in
        [plain, plain.with_unique(true), plain.with_rules_only(true)].iter().chain(&capped)
    {
        assert_eq!(solver.of().check_batch(&marks), solver.check_batch(&grids));
        assert_eq!(solver.of().solve_batch(&marks), solver.solve_batch(&grids));
    }
}

#[test]
fn marks_without_givens_have_the_solutions_of_a_plain_search() {
    let marks = samples(52, 18);
    let mut expected = vec![Vec::new(); marks.len()];
    for (marks, found) in marks.iter().zip(&mut expected) {
        plain_solutions(marks, [0; 81], found);
        found.sort();
    }
    let counts: Vec<_> = expected.iter().map(|found| found.len() as u64).collect();
    assert!(counts.contains(&0) && counts.contains(&1) && counts.iter().any(|&count| count > 1));
    for solver in solvers() {
        assert_eq!(solver.of().count_batch(&marks, u64::MAX), counts);
        let (any, capped) =
            (solver.of().solve_batch(&marks), solver.with_smax(Some(9)).of().solve_batch(&marks));
        for (nth, expected) in expected.iter().enumerate() {
            let mut listed: Vec<_> = solver.of().solutions(&marks[nth]).collect();
            listed.sort();
            assert_eq!(&listed, expected);
            for result in [any[nth], capped[nth]] {
                assert!(result.map_or(expected.is_empty(), |grid| expected.contains(&grid)));
            }
        }
    }
}

#[test]
fn a_cell_with_no_candidate_is_invalid_under_every_option() {
    for cell in [0, 40, 80] {
        let marks = [edited(&Candidates::ALL, cell, |_| 0)];
        let reason = Reason::NoDigit { cell: Cell::from_index(cell).unwrap() };
        for plain in solvers() {
            let capped = plain.with_smax(Some(12));
            for solver in [plain, plain.with_unique(true), plain.with_rules_only(true), capped] {
                assert_eq!(solver.of().check_batch(&marks), [Verdict::Invalid(reason)]);
                assert_eq!(solver.of().solve_batch(&marks), [Err(reason)]);
            }
            assert_eq!(plain.of().minimize_batch(&marks), [Err(reason)]);
        }
    }
}

#[test]
fn an_answer_must_keep_to_the_marks() {
    let mut random = Random::new(53);
    let cells = random.full_grid();
    let (marks, answer) = (blurred(&cells, 1, &mut random), Grid::from_cells(cells).unwrap());
    let other =
        marks.digits(Cell::from_index(7).unwrap()).find(|&digit| digit != cells[7]).unwrap();
    let stuck = edited(&marks, 7, |_| 0);
    let codes = |grades: Vec<Result<(), Mistake>>| -> Vec<_> {
        grades.into_iter().map(|grade| grade.map_or_else(Mistake::code, |()| "correct")).collect()
    };
    let answers = [answer, with(&answer, 7, 0), with(&answer, 7, other), answer];
    let grades = Solver::new().of().verify_batch(&[marks, marks, marks, stuck], &answers);
    assert_eq!(codes(grades), ["correct", "blank-cell", "duplicate", "ruled-out"]);
    let grades = Solver::new().of().verify_replies(
        &[marks, stuck, marks],
        &[None, None, Some(answer)],
        true,
    );
    assert_eq!(codes(grades), ["solvable", "correct", "correct"]);
}

#[test]
fn minimizing_puts_back_each_digit_that_leaves_one_solution() {
    let (solver, full) = (Solver::new(), Grid::from_cells(Random::new(54).full_grid()).unwrap());
    let marks = Candidates::from(full);
    let ruled_out: Vec<_> =
        (0..729).filter(|mark| marks.masks()[mark / 9] >> (mark % 9) & 1 == 0).collect();
    let put_back = |marks: Candidates, mark: usize| {
        let looser = edited(&marks, mark / 9, |mask| mask | 1 << (mark % 9));
        if solver.of().count_batch(&[looser], 2) == [1] { looser } else { marks }
    };
    let in_order = ruled_out.iter().copied().fold(marks, put_back);
    let several = Err(Reason::MultipleSolutions);
    assert_eq!(solver.of().minimize_batch(&[Candidates::ALL, marks]), [several, Ok(in_order)]);
    let at_random = shuffled(ruled_out, 3, 4).into_iter().fold(marks, put_back);
    assert_eq!(solver.of().minimize_seeded(&[marks], 3, &[4]), [Ok(at_random)]);
}
