//! A page, put together from top to bottom.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::{Chart, heat_map};
use super::figure::Figure;
use super::text::excerpt;

/// The characters of a title, and of any other text. No file can then make a page large.
const TITLE: usize = 120;
const TEXT: usize = 600;

/// A grid with words below it.
#[derive(Clone, Default)]
pub(crate) struct Card {
    /// `None` for a record that has no grid.
    pub figure: Option<Figure>,
    pub title: String,
    pub text: String,
    /// Lines that are folded away.
    pub details: String,
}

impl Card {
    pub(super) fn markup(&self) -> Markup {
        html! {
            figure {
                @match &self.figure {
                    Some(figure) => (figure.markup("")),
                    None => div.nothing { "no grid" },
                }
                figcaption {
                    b { (excerpt(&self.title, TITLE)) } " " (excerpt(&self.text, TEXT))
                    @if !self.details.is_empty() {
                        details { summary { "The links" } pre { (self.details) } }
                    }
                }
            }
        }
    }
}

pub(crate) struct Page {
    title: String,
    parts: Vec<Markup>,
    /// The meaning of each sign that some grid has.
    legend: Vec<&'static str>,
}

impl Page {
    pub fn new(title: &str) -> Self {
        let title = excerpt(title, TITLE);
        Self { parts: vec![html! { h1 { (title) } }], title, legend: Vec::new() }
    }

    /// The answer to the question that the page is about.
    pub fn verdict(&mut self, is_good: bool, text: &str) {
        let sign = if is_good { "✓" } else { "✗" };
        self.parts.push(html! { p.verdict.bad[!is_good] { (sign) " " (excerpt(text, TEXT)) } });
    }

    pub fn heading(&mut self, text: &str) {
        self.parts.push(html! { h2 { (excerpt(text, TITLE)) } });
    }

    pub fn paragraph(&mut self, text: &str) {
        self.parts.push(html! { p { (excerpt(text, TEXT)) } });
    }

    pub fn charts(&mut self, charts: impl IntoIterator<Item = Chart>) {
        let drawn = charts.into_iter().filter(|chart| !chart.bars.is_empty());
        self.parts.push(html! { div.charts { @for chart in drawn { (chart.markup()) } } });
    }

    pub fn heat_map(&mut self, header: &[&str], rows: &[(String, Vec<u64>)]) {
        self.parts.push(heat_map(header, rows));
    }

    pub fn gallery(&mut self, cards: impl IntoIterator<Item = Card>) {
        let cards = Vec::from_iter(cards);
        for meaning in cards.iter().flat_map(|card| &card.figure).flat_map(Figure::legend) {
            self.legend.extend((!self.legend.contains(&meaning)).then_some(meaning));
        }
        self.parts.push(html! { div.gallery { @for card in &cards { (card.markup()) } } });
    }

    pub fn into_html(self) -> String {
        let body = html! {
            @for part in &self.parts { (part) "\n" }
            @if !self.legend.is_empty() { p.legend { (self.legend.join(" ")) } }
        };
        document(&self.title, &body)
    }
}

/// Every style is bound to the class `ninefold`, so a notebook or another page can take in the whole.
pub(super) fn document(title: &str, body: &Markup) -> String {
    let whole = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (excerpt(title, TITLE)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { div.ninefold { (body) } }
        }
    };
    whole.into_string() + "\n"
}
