//! The two sides of each join: built once and shared if they fit in memory, else as needed.

use super::dense::{self, Dense};
use super::probes::Probes;
use super::sieve_tree::SieveTree;
use super::terms::Terms;
use crate::engine::colour::Colour;
use crate::simd::{Backend, Isa, Kernel};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

/// The largest board on which few enough pairs of six queens fit for the sieve to be the faster.
const SIEVES_SIXES: usize = 22;

/// A quarter on odd columns, in the form that its join takes.
#[derive(Clone)]
pub(super) enum Packed {
    Dense(Dense),
    Sieved(SieveTree),
}

/// The tables of one layer. Each is known by its colour and by the rank of its set of rows.
pub(super) struct Tables {
    pub terms: Box<dyn Terms>,
    /// The most free queens of a colour that the dense join takes.
    pub most_dense: usize,
    backend: Backend,
    probes: [Vec<OnceLock<Probes>>; 2],
    packed: [Vec<OnceLock<Packed>>; 2],
}

impl Tables {
    pub fn new(terms: impl Terms + 'static, backend: Backend) -> Self {
        fn slots<T>(terms: &dyn Terms, parities: [usize; 2]) -> [Vec<OnceLock<T>>; 2] {
            parities.map(|parity| terms.row_sets(parity).iter().map(|_| OnceLock::new()).collect())
        }
        let probes = slots(&terms, [0, 1]);
        let packed = slots(&terms, [1, 0]);
        let most_dense = 2 * dense::MAX_QUEENS - usize::from(terms.layer().size <= SIEVES_SIXES);
        Self { probes, packed, most_dense, terms: Box::new(terms), backend }
    }

    /// The probes of at least the cells `us`.
    pub fn probes(&self, colour: Colour, rank: usize, us: Range<usize>) -> Cow<'_, Probes> {
        self.probes[colour as usize][rank].get().map(Cow::Borrowed).unwrap_or_else(|| {
            let cells = us.clone().map(|u| self.terms.cell(colour, 0, u));
            let quarter = self.terms.quarter(colour, 0, rank);
            Cow::Owned(Probes::new(quarter, cells, us.start, self.is_sieved(colour)))
        })
    }

    /// The placements of the cells `vs`, and where terms are weighted perhaps of later ones.
    pub fn packed(&self, colour: Colour, rank: usize, vs: Range<usize>) -> Cow<'_, Packed> {
        let may_share = self.terms.is_weighted() || vs.end == self.terms.column_sets(1).len();
        match self.packed[colour as usize][rank].get() {
            Some(shared) if vs.start == 0 && may_share => Cow::Borrowed(shared),
            _ => Cow::Owned(self.backend.run(Packing { tables: self, colour, rank, vs })),
        }
    }

    /// The sets of rows, as a parity and a rank, that have tables to share.
    pub fn row_sets(&self) -> impl Iterator<Item = (usize, usize)> {
        let even = self.terms.leaders().into_iter().map(|p| (0, p));
        even.chain((0..self.terms.row_sets(1).len()).map(|q| (1, q)))
    }

    /// Builds and keeps the two tables on one of those.
    pub fn share(&self, row_parity: usize, rank: usize) {
        let (colours, cells) = self.shared_shape(row_parity, rank);
        self.probes[colours[0] as usize][rank]
            .get_or_init(|| self.probes(colours[0], rank, 0..cells[0]).into_owned());
        self.packed[colours[1] as usize][rank]
            .get_or_init(|| self.packed(colours[1], rank, 0..cells[1]).into_owned());
    }

    /// About the bytes that sharing every table takes.
    pub fn shared_bytes(&self) -> f64 {
        let bytes = |(row_parity, rank)| {
            let (colours, cells) = self.shared_shape(row_parity, rank);
            (0..2)
                .map(|side| cells[side] as f64 * self.cell_bytes(colours[side], side))
                .sum::<f64>()
        };
        self.row_sets().map(bytes).sum()
    }

    /// About the bytes of one cell, among the probes (side 0) or the packed placements (side 1).
    pub fn cell_bytes(&self, colour: Colour, side: usize) -> f64 {
        let placements = self.terms.cell_size(colour, side);
        let planes = (2 * self.terms.layer().size + 1) as f64 / 8.0;
        match (self.is_sieved(colour), side) {
            (true, 0) => placements * 16.0,
            (true, _) => placements * (planes + 2.0),
            (false, 0) => (placements + 2.0) * 4.0,
            (false, _) => (placements * 1.5 + 16.0) * planes,
        }
    }

    /// For probes and then packed placements on these rows, the colour and the number of cells.
    fn shared_shape(&self, row_parity: usize, rank: usize) -> ([Colour; 2], [usize; 2]) {
        match row_parity {
            0 => ([Colour::Light, Colour::Dark], [0, 1].map(|side| self.terms.reach(rank, side))),
            _ => (
                [Colour::Dark, Colour::Light],
                [0, 1].map(|side| self.terms.column_sets(side).len()),
            ),
        }
    }

    /// The larger colour is dense only if both are, which keeps their products small.
    fn is_sieved(&self, colour: Colour) -> bool {
        let layer = self.terms.layer();
        [colour, layer.colours()[0]].into_iter().any(|colour| {
            let [even, odd] = [0, 1].map(|parity| self.terms.free_queens(colour, parity));
            even + odd > self.most_dense || even.max(odd) > dense::MAX_QUEENS
        })
    }
}

struct Packing<'a> {
    tables: &'a Tables,
    colour: Colour,
    rank: usize,
    vs: Range<usize>,
}

impl Kernel for Packing<'_> {
    type Output = Packed;

    fn run<I: Isa>(self, isa: I) -> Packed {
        let Self { tables: Tables { terms, .. }, colour, rank, vs } = self;
        let cells: Vec<_> = vs.map(|v| terms.cell(colour, 1, v)).collect();
        let quarter = terms.quarter(colour, 1, rank);
        match self.tables.is_sieved(colour) {
            true => Packed::Sieved(SieveTree::new(isa, &quarter, &cells)),
            false => Packed::Dense(Dense::new(isa, &quarter, &cells)),
        }
    }
}
