//! Finds the grids in rows that stand together, among their labels and margins.

use super::FoundPuzzle;
use super::field::{self, Field, used_width};
use super::parsed::ParsedPuzzle;

/// A line's number and its fields.
pub type Row = (usize, Vec<Field>);

/// The nine rows, or columns, of one grid.
type Place = [usize; 9];

pub fn read(mut rows: Vec<Row>) -> Vec<FoundPuzzle> {
    drop_decoration(&mut rows);
    let used: Vec<_> = rows
        .iter()
        .map(|(_, row)| blank_of(row).is_none())
        .collect();
    let Some(first) = used.iter().position(|&used| used) else {
        return Vec::new();
    };
    let height = used.iter().rposition(|&used| used).unwrap_or(first) + 1 - first;
    if height <= 2 {
        // These are no grid, but lines that were cut short.
        let lone = |(line, row): &Row| FoundPuzzle {
            line: *line,
            parsed: field::puzzle(&row[..used_width(row)]),
        };
        return rows[first..first + height].iter().map(lone).collect();
    }
    let refused = |cause| {
        vec![FoundPuzzle {
            line: rows[first].0,
            parsed: Err(cause),
        }]
    };
    let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    if [4, 6, 16].contains(&width) && height == width {
        return refused(field::other_size(width));
    }
    let Some(places) = places(&used) else {
        return refused(format!("the puzzle has {height} rows, not 9"));
    };
    let mut found = Vec::new();
    for (earliest, latest) in places {
        let parsed = if earliest == latest {
            grid(latest.map(|index| &rows[index].1[..]))
        } else {
            Err(ambiguous("row"))
        };
        found.push(FoundPuzzle {
            line: rows[latest[0]].0,
            parsed,
        });
    }
    found
}

fn ambiguous(what: &str) -> String {
    format!("an empty {what} at the edge could be the puzzle's or a margin: write 0 in its blanks")
}

/// The field that fills `row`, if that makes it either an empty row or a mere line.
fn blank_of(row: &[Field]) -> Option<Field> {
    [Field::Empty, Field::Sign('-')]
        .into_iter()
        .find(|blank| row.iter().all(|field| field == blank))
}

/// Whether `fields` number the rows or the columns.
fn are_labels(fields: impl Iterator<Item = Field>) -> bool {
    let written: Vec<_> = fields.filter(|&field| field != Field::Empty).collect();
    let counts = |labels: &str| labels.chars().map(Field::Sign).eq(written.iter().copied());
    ["123456789", "012345678", "ABCDEFGHI", "abcdefghi"]
        .into_iter()
        .any(counts)
}

/// Drops rules, padding and the numbers of the columns.
fn drop_decoration(rows: &mut Vec<Row>) {
    // A row of dashes or of nothing can be the puzzle's only if the other rows write their blanks that way.
    for blank in [Field::Empty, Field::Sign('-')] {
        let has_blank = |row: &[Field]| {
            let margin = row
                .iter()
                .take_while(|&&field| field == Field::Empty)
                .count();
            row[margin..used_width(row)].contains(&blank)
        };
        let is_in_use = rows
            .iter()
            .any(|(_, row)| blank_of(row).is_none() && has_blank(row));
        for (_, row) in rows.iter_mut() {
            if !is_in_use && blank_of(row) == Some(blank) {
                row.clear();
            }
        }
    }
    // A Markdown table has an empty header above its only rule.
    if let [(_, header), (_, rule), body @ ..] = &mut rows[..]
        && rule.is_empty()
        && blank_of(header).is_some()
        && body.iter().take(9).all(|(_, row)| !row.is_empty())
    {
        header.clear();
    }
    rows.retain(|(_, row)| !row.is_empty());

    let is_labels = |(_, row): &Row| are_labels(row.iter().copied());
    if let Some(top) = rows.iter().position(|(_, row)| blank_of(row).is_none()) {
        let below = rows.len() - top - 1;
        if is_labels(&rows[top]) && (below == 0 || below >= 9 && below % 9 != 8) {
            rows.drain(..=top);
        }
    }
    if rows.len() % 9 == 1 {
        rows.pop_if(|row| is_labels(row));
    }
}

/// Covers the `used` rows with the fewest grids, and gives the earliest and the latest place that each can have.
fn places(used: &[bool]) -> Option<Vec<(Place, Place)>> {
    let indices: Vec<_> = (0..used.len()).filter(|&index| used[index]).collect();
    if let Ok(place) = Place::try_from(&indices[..])
        && place.map(|index| index - place[0]) == [0, 1, 2, 4, 5, 6, 8, 9, 10]
    {
        // The bands are set apart.
        return Some(vec![(place, place)]);
    }
    let backwards: Vec<_> = used.iter().rev().copied().collect();
    let earliest = latest_starts(&backwards)?
        .into_iter()
        .rev()
        .map(|start| used.len() - 9 - start);
    let place = |start: usize| std::array::from_fn(|index| start + index);
    Some(
        earliest
            .map(place)
            .zip(latest_starts(used)?.into_iter().map(place))
            .collect(),
    )
}

fn latest_starts(used: &[bool]) -> Option<Vec<usize>> {
    let mut starts: Vec<usize> = Vec::new();
    for index in (0..used.len()).filter(|&index| used[index]) {
        if starts.last().is_none_or(|start| index >= start + 9) {
            starts.push(index);
        }
    }
    // A grid that would reach past the end, or into the next, moves back.
    let mut end = used.len();
    for start in starts.iter_mut().rev() {
        *start = end.checked_sub(9)?.min(*start);
        end = *start;
    }
    Some(starts)
}

fn grid(rows: [&[Field]; 9]) -> Result<ParsedPuzzle, String> {
    let at = |row: &[Field], column: usize| row.get(column).copied().unwrap_or(Field::Empty);
    let column = |index| rows.into_iter().map(move |row| at(row, index));
    let is_used = |index| column(index).any(|field| field != Field::Empty);
    let mut lengths = rows.map(<[Field]>::len);
    lengths.sort_unstable();
    let usual = lengths[4].max(9);
    let width = lengths[8].max(9);

    // Where blanks are empty fields and no row ends in one, an editor has trimmed them.
    let filled = || rows.into_iter().filter(|row| blank_of(row).is_none());
    let is_trimmed = filled().any(|row| row.contains(&Field::Empty))
        && filled().all(|row| !row.ends_with(&[Field::Empty]));
    for (row, number) in rows.into_iter().zip(1..) {
        // An array's last row has no comma at its end.
        let lacks_comma =
            row.len() + 1 == usual && !is_used(row.len()) && !row.contains(&Field::Empty);
        if !is_trimmed && !lacks_comma && row.len() != usual && blank_of(row).is_none() {
            return Err(format!(
                "row {number} of the puzzle has {} cells, not {usual}",
                row.len()
            ));
        }
    }

    let first = (0..width).find(|&index| is_used(index)).unwrap_or(0);
    let has_labels = width - first > 9 && are_labels(column(first));
    let left = if has_labels { first + 1 } else { 0 };
    let used: Vec<_> = (left..width).map(is_used).collect();
    match places(&used).as_deref() {
        Some([(earliest, latest)]) if earliest == latest => {
            let cells = rows.map(|row| latest.map(|index| at(row, left + index)));
            field::puzzle(cells.as_flattened())
        }
        Some([_]) => Err(ambiguous("column")),
        _ => {
            let right = rows.into_iter().map(used_width).max().unwrap_or(0);
            Err(format!(
                "the puzzle has {} columns, not 9",
                right - first.max(left).min(right)
            ))
        }
    }
}
