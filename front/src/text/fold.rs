//! Maps the ways of typing a character to the plain one. Columns stay as they were.

use sprague::internal::Message;
use sprague::message;

use crate::loader::{names_file, names_graph};

pub fn fold(c: char) -> char {
    match c {
        '！'..='～' => char::from_u32(c as u32 - 0xFEE0).unwrap_or(c),
        '、' => ',',
        // Ctrl-Z ends DOS files, and a byte-order mark is left inside files that were joined.
        '\u{1A}' | '\u{FEFF}' => ' ',
        c if c.is_whitespace() => ' ',
        c => c,
    }
}

/// Folds a position, but not the names of files and vertices in it, which must stay exact.
pub fn fold_notation(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let (mut in_graph, mut is_quoted) = (false, false);
    // The name of a rule file may have spaces before its ending.
    let has_quoted_file = |rest: &str| rest.split('"').nth(1).is_some_and(names_file);
    let (mut rest, mut in_quoted_file) = (text, false);
    for word in text.split_inclusive([' ', '\t']) {
        in_quoted_file =
            if is_quoted { in_quoted_file } else { word.starts_with('"') && has_quoted_file(rest) };
        rest = &rest[word.len()..];
        let bare = word.trim_matches([' ', '\t', '"']);
        let is_file = names_file(bare);
        let is_plus = !is_quoted && ["+", "＋"].contains(&word.trim());
        in_graph = (in_graph || names_graph(bare)) && !is_plus;
        for c in word.chars() {
            is_quoted ^= c == '"';
            let is_name = in_graph && (is_quoted || !" ,;\"".contains(fold(c)));
            folded.push(if is_file || in_quoted_file || is_name { c } else { fold(c) });
        }
    }
    folded
}

/// A note on the first stretch of `text` such as `1 500`, whose space is of a kind that some
/// countries put between thousands. Text copied from a web page has wide no-break spaces between
/// any numbers, so those count only if `wide`.
pub fn spaced_number(text: &str, wide: bool) -> Option<Message> {
    let is_mark = |c| matches!(c, '\u{202F}' | '\u{2009}' | '\u{2007}') || wide && c == '\u{A0}';
    let is_number = |run: &&str| {
        let mut groups = run.split(is_mark);
        let leads = groups
            .next()
            .is_some_and(|head| (1..=3).contains(&head.len()) && !head.starts_with('0'));
        leads && run.contains(is_mark) && groups.all(|group| group.len() == 3)
    };
    let mut runs = text.split(|c: char| !c.is_ascii_digit() && !is_mark(c));
    let run = runs.find(is_number)?;
    let (several, one) = (run.replace(is_mark, " "), run.replace(is_mark, "_"));
    Some(message!(
        "read `{several}` as several numbers, but it may be one number; for that, write `{one}`",
        several,
        one
    ))
}

/// Whether a folded line reads as a heading, such as `Sample Input 1`, and not as data.
pub fn is_title(line: &str) -> bool {
    let mut words = line.split([' ', ',', ';', '"']).filter(|word| !word.is_empty());
    let starts_as_number = |word: &&str| {
        word.trim_start_matches(['-', '−', '+', '.']).starts_with(|c: char| c.is_ascii_digit())
    };
    let opens_with_word = words.next().is_some_and(|first| !starts_as_number(&first));
    let has_letters = line.contains(char::is_alphabetic) && !line.contains(char::is_control);
    opens_with_word && has_letters && words.filter(starts_as_number).count() <= 1
}
