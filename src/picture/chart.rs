//! Charts. They are tables, so they fit any width, and a screen reader can read them.

use maud::{Markup, html};

use super::text::{excerpt, grouped};

/// The characters of a label.
const LONGEST: usize = 60;

pub(crate) struct Chart {
    pub title: String,
    pub bars: Vec<Bar>,
}

pub(crate) struct Bar {
    pub label: String,
    pub length: f64,
    /// The value in words.
    pub value: String,
    /// Whether it stands for something that is wrong.
    pub is_bad: bool,
}

impl Bar {
    pub fn of_count(label: impl ToString, count: u64) -> Self {
        Self {
            label: label.to_string(),
            length: count as f64,
            value: grouped(count),
            is_bad: false,
        }
    }
}

impl Chart {
    pub(super) fn markup(&self) -> Markup {
        let longest = self.bars.iter().map(|bar| bar.length).fold(0.0, f64::max);
        html! {
            table.chart {
                caption { (excerpt(&self.title, 2 * LONGEST)) }
                @for bar in &self.bars {
                    tr.bad[bar.is_bad] {
                        th scope="row" { (excerpt(&bar.label, LONGEST)) }
                        td.value { (bar.value) }
                        td.track {
                            @if bar.length > 0.0 {
                                div style={ "width:" ((100.0 * bar.length / longest).round() as u8) "%" } {}
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Counts, each shaded by its share of its row.
pub(super) fn heat_map(header: &[&str], rows: &[(String, Vec<u64>)]) -> Markup {
    html! {
        div.wide { table.heat {
            tr { @for name in header { th scope="col" { (name) } } }
            @for (label, counts) in rows {
                @let total = counts.iter().sum::<u64>().max(1);
                tr {
                    th scope="row" { (excerpt(label, LONGEST)) }
                    @for &count in counts {
                        td style={ "background:rgb(47 129 247/" (55 * count / total) "%)" } { (grouped(count)) }
                    }
                }
            }
        } }
    }
}
