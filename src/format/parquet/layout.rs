//! Which columns of a Parquet file hold the boards. The schema decides, and is never a board itself.

use crate::format::columns::Columns;
use crate::{Error, Result};
use parquet::basic::Type as PhysicalType;
use parquet::file::metadata::FileMetaData;
use parquet::schema::types::ColumnDescriptor;

/// How pandas names the levels of a stored index that have no name of their own.
const UNNAMED_INDEX: &str = "__index_level_";

pub(super) struct Layout {
    /// The columns to read: one for each queen or one of lists, and then any of orbits.
    pub places: Vec<usize>,
    /// The number of queens, unless the lists must show it.
    pub size: Option<usize>,
    has_orbit: bool,
    /// What the names of the queens' columns start with.
    stem: &'static str,
}

impl Layout {
    pub fn of(metadata: &FileMetaData) -> Result<Self> {
        let index = named_index(metadata);
        let is_index =
            |name: &str| name.starts_with(UNNAMED_INDEX) || index.iter().any(|known| known == name);
        let all = metadata.schema_descr().columns().iter().enumerate();
        let (places, columns): (Vec<_>, Vec<_>) =
            all.filter(|(_, column)| !is_index(name(column))).unzip();
        columns.iter().try_for_each(|column| check_type(column))?;
        let orbit = columns
            .iter()
            .position(|column| name(column) == "orbit" && column.max_rep_level() == 0);
        let lists: Vec<_> =
            (0..columns.len()).filter(|&place| columns[place].max_rep_level() > 0).collect();
        let (queens, size, stem) = match (
            &lists[..],
            Columns::named(columns.iter().map(|column| name(column))),
        ) {
            (&[list], _) => (vec![list], None, "value"),
            ([], Some(named))
                if named.places.len() > 1 || columns.len() <= 1 + usize::from(orbit.is_some()) =>
            {
                let stem =
                    ["q", "row"].into_iter().find(|&stem| stem == named.stem).unwrap_or("value");
                let size = named.places.len();
                (named.places, Some(size), stem)
            }
            ([], _) => {
                return Err(unknown(
                    "has no run of columns such as q1 to qN or 0 to N-1, and no column of lists",
                ));
            }
            _ => return Err(unknown("has several columns of lists")),
        };
        let places = queens.into_iter().chain(orbit).map(|place| places[place]).collect();
        Ok(Self { places, size, has_orbit: orbit.is_some(), stem })
    }

    /// The header of the same table as CSV.
    pub fn header(&self, size: usize) -> String {
        let queens = (1..=size).map(|number| format!("{}{number}", self.stem));
        let names: Vec<_> = queens.chain(self.has_orbit.then(|| "orbit".into())).collect();
        names.join(",") + "\n"
    }
}

/// The name of a column, and not of the elements of its lists.
fn name(column: &ColumnDescriptor) -> &str {
    column.path().parts().first().map_or("", String::as_str)
}

/// The columns that pandas stored for an index with names.
fn named_index(metadata: &FileMetaData) -> Vec<String> {
    #[derive(serde::Deserialize)]
    struct Pandas {
        /// An index that only counts has a description here, and no column.
        index_columns: Vec<serde_json::Value>,
    }
    let entries = metadata.key_value_metadata().into_iter().flatten();
    let notes =
        entries.filter(|entry| entry.key == "pandas").filter_map(|entry| entry.value.as_deref());
    let columns = notes
        .filter_map(|json| serde_json::from_str(json).ok())
        .flat_map(|pandas: Pandas| pandas.index_columns);
    columns.filter_map(|column| column.as_str().map(String::from)).collect()
}

fn check_type(column: &ColumnDescriptor) -> Result<()> {
    use PhysicalType::{DOUBLE, FLOAT, INT32, INT64};
    let is_number = matches!(column.physical_type(), INT32 | INT64 | FLOAT | DOUBLE);
    // A decimal with a fraction is stored as a larger integer.
    if is_number && column.max_rep_level() <= 1 && column.type_scale() <= 0 {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "the column {:?} of this Parquet file does not hold a plain number or a list of them in \
         each row; leave it out, or save the boards as CSV or JSON",
        name(column)
    )))
}

fn unknown(layout: &str) -> Error {
    Error::Invalid(format!("this Parquet file {layout}, so it is not clear which hold the queens"))
}
