//! The page's three plots, as SVG. Each takes the tally of every subject that has one.

use std::{collections::BTreeMap, io, ops::Range};

use bin_float::BinaryInterchangeFormat as Format;
use corpus_tests::ulp::{MAX_HARDNESS, Tally};
use plotters::{coord::types::RangedCoordf64, prelude::*};

/// Okabe and Ito's palette, which survives colour blindness.
const PALETTE: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];
const SIZE: (u32, u32) = (420, 280);
/// The most groups of arguments that the plot's width can tell apart.
const COLUMNS: f64 = 60.0;
/// The histogram's last bar, which holds all larger errors too.
const LAST_BAR: Range<f64> = 2.0..2.125;

/// Each subject's place in the report, and its tally.
pub type Series<'a> = [(usize, &'a Tally)];
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

struct Axis<'a> {
    title: &'a str,
    range: Range<f64>,
    label: &'a dyn Fn(&f64) -> String,
}

pub fn colour(subject: usize) -> RGBColor {
    PALETTE[subject % PALETTE.len()]
}

/// The span of the signed error at each size of the first argument.
pub fn error_by_argument(series: &Series, format: Format) -> io::Result<String> {
    let bins = |tally: &'_ Tally| {
        let bins = tally.by_argument(format);
        Vec::from_iter(bins.map(|(start, bin)| (binade(format, start.0.to_bits()), *bin)))
    };
    let all = Vec::from_iter(series.iter().flat_map(|(_, tally)| bins(tally)));
    let sizes = || all.iter().map(|(size, _)| *size);
    let low = sizes().reduce(f64::min).unwrap_or(0.0).floor();
    let high = sizes().reduce(f64::max).unwrap_or(0.0).floor() + 1.0;
    let width = ((high - low) / COLUMNS).max(1.0);

    // Past a few ulps the scale is linear up to 1 and logarithmic beyond.
    let largest = largest_error(series);
    let is_compressed = |error: f64| largest > 4.0 && error.abs() > 1.0;
    let height = |error: f64| match is_compressed(error) {
        true => (1.0 + error.abs().log10()).copysign(error),
        false => error,
    };
    let top = height(largest).max(0.5) * 1.1;
    let x = Axis {
        title: "|first argument|",
        range: low..high + width,
        label: &|size| whole(*size, |size| format!("2{}", superscript(size))),
    };
    let y = Axis {
        title: "error in ulps",
        range: -top..top,
        label: &|&y| match is_compressed(y) {
            true => whole(y.abs(), |power| {
                format!(
                    "{}10{}",
                    if y < 0.0 { "-" } else { "" },
                    superscript(power - 1)
                )
            }),
            false => short(&y),
        },
    };
    plot(x, y, |chart| {
        for (place, &(subject, tally)) in series.iter().enumerate() {
            let mut columns = BTreeMap::new();
            for (size, bin) in bins(tally) {
                let column = ((size - low) / width) as u32;
                let (least, most) = columns.entry(column).or_insert((0f64, 0f64));
                (*least, *most) = (least.min(bin.min_error), most.max(bin.max_error));
            }
            chart.draw_series(columns.into_iter().map(|(column, (least, most))| {
                let start = low + f64::from(column) * width;
                let x = share(start..start + width, place, series.len());
                let corners = [(x.start, height(least)), (x.end, height(most))];
                Rectangle::new(corners, colour(subject).filled())
            }))?;
        }
        Ok(())
    })
}

/// How many rows have each size of error, on a logarithmic scale so that the tail shows.
pub fn histogram(series: &Series) -> io::Result<String> {
    const FLOOR: f64 = -0.3;
    let most_rows = series.iter().map(|(_, tally)| tally.samples()).max();
    let has_tail = largest_error(series) >= LAST_BAR.start;
    let x = Axis {
        title: "|error| in ulps",
        range: 0.0..(largest_error(series) + 0.05).clamp(1.0, LAST_BAR.end),
        label: &|x| match has_tail && *x >= LAST_BAR.start - 1e-9 {
            true => "≥ 2".into(),
            false => short(x),
        },
    };
    let y = Axis {
        title: "rows",
        range: FLOOR..(most_rows.unwrap_or(0).max(10) as f64).log10(),
        label: &|y| whole(*y, |power| format!("10{}", superscript(power))),
    };
    plot(x, y, |chart| {
        for (place, &(subject, tally)) in series.iter().enumerate() {
            let (mut bars, tail): (Vec<_>, Vec<_>) =
                (tally.histogram()).partition(|(errors, _)| errors.start < LAST_BAR.start);
            bars.push((
                LAST_BAR,
                tail.iter().fold(0, |sum, bar| bar.1.saturating_add(sum)),
            ));
            bars.retain(|(_, rows)| *rows > 0);
            chart.draw_series(bars.into_iter().map(|(errors, rows)| {
                let x = share(errors, place, series.len());
                let corners = [(x.start, FLOOR), (x.end, (rows as f64).log10())];
                Rectangle::new(corners, colour(subject).filled())
            }))?;
        }
        Ok(())
    })
}

/// The share of rows that are misrounded at each hardness.
pub fn failures_by_hardness(series: &Series) -> io::Result<String> {
    let hardest = (series.iter()).filter_map(|(_, tally)| Some(tally.by_hardness.iter().last()?.0));
    let x = Axis {
        title: "distance to a rounding boundary in ulps",
        range: 0.0..f64::from(hardest.max().unwrap_or(MAX_HARDNESS.into())) + 1.0,
        label: &|k| whole(*k, |k| format!("2{}", superscript(-k))),
    };
    let y = Axis {
        title: "rows misrounded",
        range: -3.0..103.0,
        label: &|percent| format!("{}%", short(percent)),
    };
    plot(x, y, |chart| {
        for (place, &(subject, tally)) in series.iter().enumerate() {
            let points = Vec::from_iter(tally.by_hardness.iter().map(|(k, counts)| {
                let rate = counts.mismatches as f64 / counts.rows.max(1) as f64;
                (f64::from(k), 100.0 * rate)
            }));
            // Earlier subjects get larger dots, so that equal rates do not hide each other.
            let (colour, radius) = (colour(subject), (1 + series.len() - place) as u32);
            chart.draw_series([PathElement::new(points.clone(), colour.mix(0.5))])?;
            chart.draw_series(
                points
                    .into_iter()
                    .map(|at| Circle::new(at, radius, colour.filled())),
            )?;
        }
        Ok(())
    })
}

fn plot(x: Axis, y: Axis, draw: impl FnOnce(&mut Chart) -> Drawn) -> io::Result<String> {
    let mut svg = String::new();
    let render = |area: DrawingArea<SVGBackend, _>| {
        let mut chart = ChartBuilder::on(&area)
            .margin(8)
            .margin_right(20)
            .x_label_area_size(42)
            .y_label_area_size(62)
            .build_cartesian_2d(x.range, y.range)?;
        (chart.configure_mesh())
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .axis_style(BLACK.mix(0.5))
            .label_style(("sans-serif", 16))
            .x_labels(8)
            .y_labels(8)
            .x_desc(x.title)
            .y_desc(y.title)
            .x_label_formatter(x.label)
            .y_label_formatter(y.label)
            .draw()?;
        draw(&mut chart)?;
        area.present()
    };
    render(SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
        .map_err(io::Error::other)?;
    Ok(svg)
}

fn largest_error(series: &Series) -> f64 {
    (series.iter()).fold(0.0, |largest, (_, tally)| tally.max_ulp().max(largest))
}

/// The exponent of an encoded number. Zero and the subnormals come just below the normal ones.
fn binade(format: Format, bits: u128) -> f64 {
    let fields = 1 << format.exponent_bits();
    ((bits >> (format.precision() - 1)) % fields) as f64 - (fields / 2 - 1) as f64
}

/// The part of a bar's room that falls to one of `count` subjects.
fn share(room: Range<f64>, place: usize, count: usize) -> Range<f64> {
    let width = 0.85 * (room.end - room.start) / count as f64;
    let start = room.start + width * place as f64;
    start..start + width
}

/// Labels a tick only if it is at an integer.
fn whole(tick: f64, label: impl Fn(i64) -> String) -> String {
    let is_whole = (tick - tick.round()).abs() < 1e-9;
    if is_whole {
        label(tick.round() as i64)
    } else {
        String::new()
    }
}

fn short(tick: &f64) -> String {
    // Adding zero turns a negative zero positive.
    ((tick * 100.0).round() / 100.0 + 0.0).to_string()
}

fn superscript(power: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    power.to_string().chars().map(raise).collect()
}
