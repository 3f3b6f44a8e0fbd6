//! Finds what the doc's pixels and frames are worth.

use playproof_proto::Problem;

use crate::statement::{Ask, Origin, Said, Statement, Want};
use crate::units::{Scale, Unit};
use crate::vocabulary::Vocabulary;

const USUAL_FRAME_RATE: f64 = 60.0;

pub fn find(
    statements: &[Statement],
    vocabulary: &Vocabulary,
    game_supplied: bool,
    assumptions: &mut Vec<String>,
) -> Result<Scale, Problem> {
    let measured: Vec<(&Origin, &str, f64, Unit)> = statements
        .iter()
        .filter_map(|Statement { origin, said }| match said {
            Said::Ask(Ask { metric, want: Want::Amount(amount), .. }) => {
                Some((&**origin, metric.as_str(), amount.value, amount.unit?))
            }
            _ => None,
        })
        .collect();
    let first_line = |wanted: fn(Unit) -> bool| {
        measured.iter().find(|(.., unit)| wanted(*unit)).map(|(origin, ..)| origin.line)
    };
    let frame_rate =
        stated(
            statements,
            "frame rate",
            |said| if let Said::FrameRate(rate) = said { Some(*rate) } else { None },
        )?;
    if let (None, Some(line)) = (frame_rate, first_line(Unit::in_frames)) {
        assumptions.push(format!(
            "line {line}: the doc gives no frame rate, so a frame is taken as 1/{USUAL_FRAME_RATE} s"
        ));
    }
    let with_size = |tile_size| Scale { tile_size, frame_rate: frame_rate.unwrap_or(USUAL_FRAME_RATE) };
    let tile_size =
        stated(
            statements,
            "tile size",
            |said| if let Said::TileSize(size) = said { Some(*size) } else { None },
        )?;
    let (None, Some(line)) = (tile_size, first_line(Unit::in_pixels)) else {
        return Ok(with_size(tile_size.unwrap_or(1.0)));
    };

    // Pixels alone can be scaled freely. Beside tiles, or against a game that exists, a guess would change the verdict.
    let unbuildable = |size: &&f64| {
        let fits = |(_, metric, value, unit): &&(_, &str, f64, Unit)| {
            let value = value.abs() / unit.resolve(with_size(**size)).scale;
            vocabulary
                .template
                .manifest()
                .metric(metric)
                .is_some_and(|range| (range.min..=range.max).contains(&value))
        };
        measured.iter().filter(|measure| !fits(measure)).count()
    };
    let uses_tiles = first_line(|unit| matches!(unit, Unit::Length { pixels: false, .. })).is_some();
    let Some(size) =
        vocabulary.rules.tile_sizes.iter().min_by_key(unbuildable).filter(|_| !uses_tiles && !game_supplied)
    else {
        let own_units = if game_supplied {
            "; a tile is one of the game's world units, so 1 px if it reports in pixels"
        } else {
            ""
        };
        return Err(Problem::new(
            format!("line {line} is in pixels, and the doc does not say how many pixels make a tile"),
            format!("add a line such as \"Tile size: 16 px\"{own_units}"),
        ));
    };
    assumptions.push(format!("line {line}: the doc gives no tile size, so a tile is taken as {size} px"));
    Ok(with_size(*size))
}

fn stated(
    statements: &[Statement],
    name: &str,
    value: fn(&Said) -> Option<f64>,
) -> Result<Option<f64>, Problem> {
    let mut values =
        statements.iter().filter_map(|statement| Some((statement.origin.line, value(&statement.said)?)));
    let Some((line, first)) = values.next() else { return Ok(None) };
    if first <= 0.0 {
        return Err(Problem::new(
            format!("line {line} gives the {name} as {first}"),
            "give a number above 0",
        ));
    }
    match values.find(|(_, other)| *other != first) {
        Some((other_line, other)) => Err(Problem::new(
            format!(
                "the doc contradicts itself: line {line} gives the {name} as {first} and line {other_line} as {other}"
            ),
            "change or remove one of them",
        )),
        None => Ok(Some(first)),
    }
}
