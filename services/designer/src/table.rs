//! Turns a table, whichever way it runs, into "name: value" statements.

use crate::statement::Origin;

pub fn statements(rows: &[Vec<Origin>], is_topic: &dyn Fn(&str) -> bool) -> Vec<Origin> {
    let Some((header, body)) = rows.split_first() else { return Vec::new() };
    let starts_with_digit = |cell: &Origin| cell.text.starts_with(|c: char| c.is_ascii_digit());
    if body.is_empty() || header.iter().skip(1).any(starts_with_digit) {
        // Markdown needs a header, so the first row of data stands in for one.
        return rows.iter().flat_map(|row| by_row(&[], row, is_topic)).collect();
    }
    let plain = |cell: &Origin| is_topic(split_unit(&cell.text).0);
    let names_only =
        body.len() == 1 && header.iter().skip(1).filter(|cell| plain(cell)).count() * 2 < header.len() - 1;
    if names_only && !plain(&header[0]) {
        return header.iter().zip(&body[0]).map(|(name, cell)| labelled(&[&name.text], cell, "")).collect();
    }
    body.iter().flat_map(|row| by_row(header, row, is_topic)).collect()
}

fn by_row(header: &[Origin], row: &[Origin], is_topic: &dyn Fn(&str) -> bool) -> Vec<Origin> {
    let heading = |column: usize| header.get(column).map_or("", |cell| cell.text.as_str());
    let is_unit = |column: &usize| ["unit", "units"].contains(&heading(*column).to_lowercase().as_str());
    let filled = |column: &usize| !row[*column].text.trim_matches(['-', '–', '—']).is_empty();
    let unit = (1..row.len()).filter(filled).find(is_unit).map_or("", |column| row[column].text.as_str());
    let first = usize::from(heading(0) == "#" && row.len() > 1);
    // A row may be called "2" under the header "Level", or "Value" beside a row of names.
    let name = match row[first].text.as_str() {
        name if name.parse::<u32>().is_ok() => format!("{} {name}", heading(first)),
        name if is_topic(name) && !header.is_empty() && !is_topic(heading(first + 1)) => String::new(),
        name => name.to_owned(),
    };
    let cells = (first + 1..row.len()).filter(|column| filled(column) && !is_unit(column)).map(|column| {
        let (words, header_unit) = split_unit(heading(column));
        if ["min", "minimum", "max", "maximum"].contains(&words.trim().to_lowercase().as_str()) {
            let bounded = Origin { line: row[column].line, text: format!("{words} {}", row[column].text) };
            return labelled(&[&name, header_unit], &bounded, unit);
        }
        labelled(&[&name, if is_topic(words) { header_unit } else { heading(column) }], &row[column], unit)
    });
    let cells: Vec<_> = cells.collect();
    if cells.is_empty() { vec![row[first].clone()] } else { cells }
}

/// "Value (ms)" is "Value" and "(ms)".
fn split_unit(header: &str) -> (&str, &str) {
    header.split_at(header.find(['(', '[']).unwrap_or(header.len()))
}

fn labelled(label: &[&str], cell: &Origin, unit: &str) -> Origin {
    let unit = if cell.text.ends_with(|c: char| c.is_ascii_digit()) { unit } else { "" };
    let text = format!("{}: {} {unit}", label.join(" ").trim(), cell.text);
    Origin { line: cell.line, text: text.trim_matches([':', ' ']).to_owned() }
}
