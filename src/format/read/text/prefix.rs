//! The prefix that a logger puts before every line, such as `[1]` or `Jan 5 10:00:01 host:`.

/// The outline of each field that comes before every board on its line.
#[derive(Clone, Debug, Default)]
pub(super) struct Prefix(Vec<String>);

impl Prefix {
    /// The fields that all of `leads` start with, up to the one that numbers the boards.
    pub fn shared_by(leads: &[&str]) -> Self {
        let leads: Vec<_> = leads.iter().map(|lead| whole_fields(lead)).collect();
        let mut outlines = Vec::new();
        for place in 0..leads.iter().map(Vec::len).min().unwrap_or(0) {
            let fields: Vec<_> = leads.iter().map(|fields| fields[place]).collect();
            let first = outline(fields[0]);
            if fields.iter().any(|field| outline(field) != first) || number_the_boards(&fields) {
                break;
            }
            outlines.push(first);
        }
        // A small number alone is the label of a grid's first row.
        if leads.iter().all(|fields| matches!(fields[..], [field] if field.parse::<u8>().is_ok())) {
            outlines.clear();
        }
        Self(outlines)
    }

    /// `line` without as much of the prefix as it starts with.
    pub fn strip<'a>(&self, mut line: &'a str) -> &'a str {
        for expected in &self.0 {
            let text = line.trim_start();
            let (field, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
            if outline(field) != *expected {
                break;
            }
            line = rest;
        }
        line
    }
}

/// The fields of a lead, without a last one that runs into the board, as a bracket does.
fn whole_fields(lead: &str) -> Vec<&str> {
    lead.trim_end_matches(|symbol: char| !symbol.is_whitespace()).split_whitespace().collect()
}

/// A field with a 0 for each word that has a digit, since times and ids differ from line to line.
fn outline(field: &str) -> String {
    let mut outline = String::new();
    for part in field.split_inclusive(|symbol: char| !symbol.is_alphanumeric()) {
        let mark = part.trim_start_matches(char::is_alphanumeric);
        let word = &part[..part.len() - mark.len()];
        outline += if word.contains(char::is_numeric) { "0" } else { word };
        outline += mark;
    }
    outline
}

/// Whether the fields of several boards count up from the start, as in `Solution 1:`.
fn number_the_boards(fields: &[&str]) -> bool {
    let number = |field: &&str| field.trim_matches(|mark: char| !mark.is_alphanumeric()).parse();
    let Ok(numbers) = fields.iter().map(number).collect::<Result<Vec<u8>, _>>() else {
        return false;
    };
    numbers.len() > 1 && numbers[0] <= 1 && numbers.is_sorted_by(|number, next| number < next)
}
