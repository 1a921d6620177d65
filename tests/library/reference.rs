//! A plain solver, short enough to trust by reading. It shares nothing with the engine.

pub type Cells = [u8; 81];

/// The cells of each row, column and box.
pub fn units() -> impl Iterator<Item = [usize; 9]> {
    (0..9).flat_map(|n| {
        [
            std::array::from_fn(|i| 9 * n + i),
            std::array::from_fn(|i| 9 * i + n),
            std::array::from_fn(|i| 27 * (n / 3) + 3 * (n % 3) + 9 * (i / 3) + i % 3),
        ]
    })
}

/// The digits that no other cell in the row, column or box of `cell` holds.
pub fn options(cells: &Cells, cell: usize) -> Vec<u8> {
    let mut taken = [false; 10];
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    for i in 0..9 {
        for peer in [cell / 9 * 9 + i, cell % 9 + 9 * i, corner + 9 * (i / 3) + i % 3] {
            taken[usize::from(cells[peer])] |= peer != cell;
        }
    }
    (1..=9).filter(|&digit| !taken[usize::from(digit)]).collect()
}

pub fn breaks_a_rule(cells: &Cells) -> bool {
    (0..81).any(|cell| cells[cell] != 0 && !options(cells, cell).contains(&cells[cell]))
}

/// The first blank cell with the fewest options.
fn tightest(cells: &Cells) -> Option<usize> {
    (0..81).filter(|&cell| cells[cell] == 0).min_by_key(|&cell| options(cells, cell).len())
}

fn guesses(cells: Cells, cell: usize) -> impl Iterator<Item = Cells> {
    options(&cells, cell).into_iter().map(move |digit| {
        let mut guessed = cells;
        guessed[cell] = digit;
        guessed
    })
}

/// Up to `limit` solutions.
pub fn solutions(cells: Cells, limit: usize) -> Vec<Cells> {
    fn search(cells: Cells, limit: usize, found: &mut Vec<Cells>) {
        match tightest(&cells) {
            _ if found.len() == limit => {}
            None => found.push(cells),
            Some(cell) => guesses(cells, cell).for_each(|guessed| search(guessed, limit, found)),
        }
    }
    let mut found = Vec::new();
    if !breaks_a_rule(&cells) {
        search(cells, limit, &mut found);
    }
    found
}

/// Applies naked and hidden singles until nothing changes. `None` on a contradiction.
pub fn singles(mut cells: Cells) -> Option<Cells> {
    'again: loop {
        let open: Vec<Vec<u8>> = (0..81)
            .map(|cell| if cells[cell] == 0 { options(&cells, cell) } else { vec![cells[cell]] })
            .collect();
        for cell in (0..81).filter(|&cell| cells[cell] == 0) {
            if open[cell].len() < 2 {
                cells[cell] = *open[cell].first()?;
                continue 'again;
            }
        }
        for (unit, digit) in units().flat_map(|unit| (1..=9).map(move |digit| (unit, digit))) {
            let mut places = unit.into_iter().filter(|&cell| open[cell].contains(&digit));
            let first = places.next()?;
            if cells[first] == 0 && places.next().is_none() {
                cells[first] = digit;
                continue 'again;
            }
        }
        return Some(cells);
    }
}

#[derive(Debug, PartialEq)]
pub enum Capped {
    Solved(Cells),
    Unsolvable,
    CutShort,
}

/// The search under `smax`, as the manual states it.
pub fn deepen(cells: Cells, smax: u32) -> Capped {
    fn search(cells: Cells, guesses_left: u32, cut: &mut bool) -> Option<Cells> {
        let cells = singles(cells)?;
        let Some(cell) = tightest(&cells) else { return Some(cells) };
        *cut |= guesses_left == 0;
        let deeper = guesses_left.checked_sub(1)?;
        guesses(cells, cell).find_map(|guessed| search(guessed, deeper, cut))
    }
    if breaks_a_rule(&cells) {
        return Capped::Unsolvable;
    }
    for depth in 0..=smax {
        let mut cut = false;
        match search(cells, depth, &mut cut) {
            Some(solution) => return Capped::Solved(solution),
            None if !cut => return Capped::Unsolvable,
            None => {}
        }
    }
    Capped::CutShort
}
