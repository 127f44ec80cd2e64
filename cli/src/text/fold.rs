//! Maps the ways of typing a character to the plain one. Columns stay as they were.

use std::ffi::OsString;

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

/// Folds a position, but not the names of files in it, which must stay exact.
pub fn fold_notation(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_inclusive([' ', '\t']) {
        let lower = word.to_ascii_lowercase();
        match lower.contains(".lua") || lower.contains("graph:") {
            true => folded.push_str(word),
            false => folded.extend(word.chars().map(fold)),
        }
    }
    folded
}

/// Folds the arguments that are numbers, as in `--to １０`, and decodes those that are not UTF-8
/// and name no file. What follows `--` belongs to another program.
pub fn fold_arguments(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut ours = true;
    let fold_one = |argument: OsString| {
        ours &= argument != "--";
        if !ours || argument.is_ascii() || std::path::Path::new(&argument).exists() {
            return argument;
        }
        let text = super::decode(argument.as_encoded_bytes());
        let folded: String = text.chars().map(fold).collect();
        match folded.trim() {
            number if number.bytes().all(|byte| byte.is_ascii_digit()) => number.into(),
            _ => text.into_owned().into(),
        }
    };
    arguments.map(fold_one).collect()
}

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or(line)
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
