//! Draws the featured rows as an SVG bar chart.

use crate::record::Record;

const WIDTH: f64 = 820.0;
const ROW: f64 = 22.0;
const TOP: f64 = 58.0;
/// Where the bars' area begins and ends.
const LEFT: f64 = 300.0;
const RIGHT: f64 = 710.0;

pub fn svg(rows: &[(&str, &Record)]) -> String {
    let rows: Vec<_> =
        rows.iter().filter_map(|&(title, record)| Some((title, record, record.ratio()?))).collect();
    // The scale is in doublings, and bars grow either way from a tie.
    let doublings = || rows.iter().map(|row| row.2.log2());
    let (low, high) = (doublings().fold(0.0, f64::min).floor(), doublings().fold(1.0, f64::max).ceil());
    let x = |ratio: f64| LEFT + (RIGHT - LEFT) * (ratio.log2() - low) / (high - low);
    let bottom = TOP + ROW * rows.len() as f64;

    let mut parts = vec![
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {}" font-family="sans-serif" font-size="13" fill="#222">"##,
            bottom + 12.0
        ),
        r##"<rect width="100%" height="100%" fill="#fff"/>"##.into(),
        text(12.0, 22.0, "start", "How many times as fast hitkit is as the fastest peer"),
    ];
    for ratio in (low as i32..=high as i32).map(|doubling| f64::from(doubling).exp2()) {
        parts.push(bar(x(ratio), x(ratio) + 1.0, TOP - 4.0, bottom - TOP + 4.0, "#ddd"));
        let label = if ratio < 1.0 { format!("1/{}", 1.0 / ratio) } else { format!("{ratio}×") };
        parts.push(text(x(ratio), TOP - 9.0, "middle", &label));
    }
    for (index, &(title, record, ratio)) in rows.iter().enumerate() {
        let (y, peer) = (TOP + ROW * index as f64, record.best_peer().map_or("", |peer| peer.0));
        parts.extend([
            text(LEFT - 10.0, y + 15.0, "end", title),
            bar(x(1.0), x(ratio), y + 4.0, ROW - 8.0, if ratio >= 1.0 { "#2f7fc1" } else { "#e69a2e" }),
            text(RIGHT + 10.0, y + 15.0, "start", peer),
        ]);
    }
    parts.join("\n") + "\n</svg>\n"
}

fn bar(from: f64, to: f64, y: f64, height: f64, colour: &str) -> String {
    let (x, width) = (from.min(to), (to - from).abs());
    format!(r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{height}" fill="{colour}"/>"#)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}
