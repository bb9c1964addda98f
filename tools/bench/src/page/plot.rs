//! The ratio to MPFR against the precision, on both paths, as SVG.

use std::error::Error;

use plotters::prelude::*;

use super::{PRECISIONS, grouped, on_grid};
use crate::record::Run;

/// The operation, its label, and a colour from Okabe and Ito's palette.
const LINES: [(&str, &str, RGBColor); 6] = [
    ("mean", "functions, mean", RGBColor(60, 60, 60)),
    ("add", "add", RGBColor(0, 114, 178)),
    ("mul", "mul", RGBColor(213, 94, 0)),
    ("div", "div", RGBColor(0, 158, 115)),
    ("sqrt", "sqrt", RGBColor(204, 121, 167)),
    ("parse", "decimal reading", RGBColor(230, 159, 0)),
];
const SIZE: (u32, u32) = (1000, 480);
const FONT: (&str, u32) = ("sans-serif", 15);
const BITS: [f64; 2] = [16.0, 1.6e6];

pub fn ratios(vector: &Run, portable: &Run) -> Result<String, Box<dyn Error>> {
    let panels = [
        ("Vector path", lines(vector)?),
        ("Portable path", lines(portable)?),
    ];
    let all = || {
        panels
            .iter()
            .flat_map(|(_, lines)| lines)
            .flatten()
            .map(|&(_, ratio)| ratio)
    };
    let heights = all().fold(1.0, f64::min) / 1.3..all().fold(1.0, f64::max) * 1.5;

    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    page.fill(&WHITE)?;
    for (area, (title, lines)) in page.split_evenly((1, 2)).into_iter().zip(&panels) {
        let ticks = [0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];
        let ticks = Vec::from_iter(ticks.into_iter().filter(|tick| heights.contains(tick)));
        let mut chart = ChartBuilder::on(&area)
            .caption(title, ("sans-serif", 21))
            .margin(10)
            .margin_right(30)
            .x_label_area_size(48)
            .y_label_area_size(58)
            .build_cartesian_2d(
                (BITS[0]..BITS[1])
                    .log_scale()
                    .with_key_points(PRECISIONS.map(f64::from).into()),
                heights.clone().log_scale().with_key_points(ticks),
            )?;
        (chart.configure_mesh())
            .bold_line_style(BLACK.mix(0.1))
            .axis_style(BLACK.mix(0.5))
            .label_style(FONT)
            .x_desc("precision in bits")
            .y_desc("MPFR's time divided by ours")
            .x_label_formatter(&|&bits| grouped(bits as u32))
            .y_label_formatter(&f64::to_string)
            .draw()?;
        chart.draw_series(LineSeries::new(BITS.map(|bits| (bits, 1.0)), BLACK))?;
        for (points, (_, label, colour)) in lines.iter().zip(LINES) {
            let style = colour.filled().stroke_width(2);
            chart
                .draw_series(LineSeries::new(points.iter().copied(), style).point_size(3))?
                .label(label)
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        if *title == panels[1].0 {
            (chart.configure_series_labels())
                .position(SeriesLabelPosition::UpperRight)
                .label_font(FONT)
                .draw()?;
        }
    }
    page.present()?;
    drop(page);
    Ok(svg)
}

/// The points of each of the [`LINES`].
fn lines(run: &Run) -> Result<Vec<Vec<(f64, f64)>>, String> {
    let line = |operation| {
        let point = |bits| Ok((f64::from(bits), on_grid(run, operation, bits)?.ratio));
        PRECISIONS.into_iter().map(point).collect()
    };
    LINES
        .iter()
        .map(|&(operation, ..)| line(operation))
        .collect()
}
