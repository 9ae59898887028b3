//! Which columns of a table hold the queens, by their names.

use std::collections::BTreeMap;

/// A line with this many kinds of numbered name is no header, and must not fill memory.
const MOST_STEMS: usize = 1000;

/// A run of names such as `q1,…,qN`, `Row 0,Row 1,…`, `a,b,c,d` or `0,1,2,3`, among others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    /// What the names share, in lower case. Bare numbers share nothing.
    pub stem: String,
    /// The number of the first name.
    pub first: usize,
    /// For each queen, its column of the table. A sorted table has `q10` before `q2`.
    pub places: Vec<usize>,
    pub orbit: Option<usize>,
    /// How many names are bare numbers.
    pub numbers: usize,
    /// The number of all columns.
    pub width: usize,
}

impl Columns {
    /// The longest run of `names` that counts from 0 or 1 without a hole.
    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut runs: BTreeMap<String, Vec<(usize, usize)>> = BTreeMap::new();
        let (mut orbit, mut width) = (None, 0);
        for (place, name) in names.into_iter().enumerate() {
            let name = name.trim_matches([' ', '\t', '"', '\'', '#']).to_lowercase();
            if let Some((stem, number)) = numbered(&name, place) {
                if runs.len() == MOST_STEMS {
                    return None;
                }
                runs.entry(stem.into()).or_default().push((number, place));
            } else if name == "orbit" {
                orbit = Some(place);
            }
            width = place + 1;
        }
        let numbers = runs.get("").map_or(0, Vec::len);
        let (stem, mut run) = runs.into_iter().max_by_key(|(_, run)| run.len())?;
        run.sort_unstable();
        let first = run[0].0;
        let counts_up = first < 2 && run.iter().zip(first..).all(|(name, number)| name.0 == number);
        let places = run.into_iter().map(|(_, place)| place).collect();
        counts_up.then_some(Self { stem, first, places, orbit, numbers, width })
    }

    /// Whether the names are those that this library writes.
    pub fn is_native(&self) -> bool {
        self.stem == "q" || self.is_by_row()
    }

    pub fn is_by_row(&self) -> bool {
        self.stem == "row"
    }
}

/// `row_3` or `row[3]` as `row` and 3. A letter names a column, if enough stand before it.
fn numbered(name: &str, place: usize) -> Option<(&str, usize)> {
    if let [letter @ b'a'..=b'z'] = name.as_bytes() {
        let number = usize::from(letter - b'a');
        return (number <= place).then_some(("letter", number));
    }
    let bare = name.strip_suffix(']').filter(|rest| rest.contains('[')).unwrap_or(name);
    let stem = bare.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let number = bare[stem.len()..].parse().ok()?;
    let is_name = stem.is_empty() || stem.starts_with(char::is_alphabetic);
    is_name.then(|| (stem.trim_end_matches([' ', '_', '-', '.', '[']), number))
}
