//! The order of the words by which collections say how hard a puzzle is.

/// From the easiest. The words of one entry rank alike.
const WORDS: [&[&str]; 11] = [
    &["trivial", "beginner", "simple", "very easy"],
    &["easy"],
    &["medium", "moderate", "intermediate", "normal"],
    &["hard", "difficult", "tough"],
    &["very hard"],
    &["expert"],
    &["master"],
    &["evil", "fiendish"],
    &["diabolical"],
    &["extreme"],
    &["hardest"],
];

/// `None` unless the label is such a word, in any case.
pub(crate) fn rank_of_word(label: &str) -> Option<usize> {
    let word = label.trim().to_ascii_lowercase().replace(['_', '-'], " ");
    WORDS.iter().position(|words| words.contains(&&*word))
}

/// `None` unless the label is a finite number.
pub(crate) fn number_in(label: &str) -> Option<f64> {
    label.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Moves the groups whose labels are such words to the front, from the easiest.
pub fn sort_by_difficulty<T>(groups: &mut [T], label: impl Fn(&T) -> &str) {
    groups.sort_by_cached_key(|group| rank_of_word(label(group)).unwrap_or(usize::MAX));
}
