//! Sorting the loose columns of a stack by one row, looked up rather than worked out.

/// Every order of three.
static ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Every way to reorder the members of a trio that tie.
pub(super) type Swaps = &'static [[u8; 3]];

/// What sorting makes of three names, of which the first few are loose.
#[derive(Clone, Copy)]
pub(super) struct Tidy {
    /// The sorted names, four bits to each.
    pub key: u16,
    /// An index into [`ORDERS`].
    order: u8,
    pub ties: Ties,
}

/// Which members of a sorted trio tie, and how many stay loose.
#[derive(Clone, Copy)]
pub(super) struct Ties(u8);

impl Ties {
    /// Of three keys whose first `loose` are sorted. Blanks do not tie: they stay loose.
    #[inline(always)]
    pub const fn among([a, b, c]: [u16; 3], loose: u8) -> Self {
        let first_two = (loose >= 2) & (a == b) & (b != 0);
        let last_two = (loose == 3) & (b == c) & (b != 0);
        let blanks = (a == 0) as u8 + (a | b == 0) as u8 + (a | b | c == 0) as u8;
        let still_loose = if blanks < loose { blanks } else { loose };
        Self(still_loose | ((first_two as u8) << 2) | ((last_two as u8) << 3))
    }

    pub fn loose(self) -> u8 {
        self.0 & 3
    }

    pub fn any(self) -> bool {
        self.0 >> 2 != 0
    }

    pub fn swaps(self) -> Swaps {
        match self.0 >> 2 {
            0 => &ORDERS[..1],
            1 => &ORDERS[..2],
            2 => &[[0, 1, 2], [0, 2, 1]],
            _ => &ORDERS,
        }
    }
}

impl Tidy {
    /// Takes the names four bits to each, the first highest.
    #[inline(always)]
    pub fn of(names: usize, loose: u8) -> Self {
        static TABLE: [Tidy; 4 << 12] = {
            let mut table = [Tidy { key: 0, order: 0, ties: Ties(0) }; 4 << 12];
            let mut index = 0;
            while index < table.len() {
                let names = [(index as u16 >> 8) & 15, (index as u16 >> 4) & 15, index as u16 & 15];
                table[index] = Tidy::work_out(names, (index >> 12) as u8);
                index += 1;
            }
            table
        };
        TABLE[((usize::from(loose) << 12) | names) % TABLE.len()]
    }

    const fn work_out(names: [u16; 3], loose: u8) -> Self {
        let mut order = 0;
        loop {
            let [a, b, c] = ORDERS[order];
            let [a, b, c] = [names[a as usize], names[b as usize], names[c as usize]];
            // The first two orders leave the last name where it is, and sort any pair.
            if loose < 2 || (a <= b && (loose == 2 || b <= c)) {
                let (key, ties) = ((a << 8) | (b << 4) | c, Ties::among([a, b, c], loose));
                return Self { key, order: order as u8, ties };
            }
            order += 1;
        }
    }

    #[inline(always)]
    pub fn order(self) -> &'static [u8; 3] {
        &ORDERS[usize::from(self.order)]
    }
}
