//! Turns a file's bytes into text, however an editor or a spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, and ends every line with `\n`.
///
/// An error gives the line at which the file stops being text, and the cause.
pub fn decode(bytes: &[u8]) -> Result<String, (usize, &'static str)> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err((1, "this is an office document or an archive: save it as CSV or plain text"));
    }
    let (text, _, damaged) = guess_encoding(bytes).decode(bytes);
    let text = if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    };
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    match text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        Some(at) => Err((text[..at].matches('\n').count() + 1, "this is not readable text: save the file as UTF-8")),
        None => Ok(text.trim_start_matches('\u{feff}').to_owned()),
    }
}

/// A byte order mark, if there is one, overrules this guess.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let has_utf8_letters = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        // A mix of the two is reported as damaged UTF-8, since either reading would garble it.
        _ if str::from_utf8(bytes).is_err() && !has_utf8_letters() => WINDOWS_1252,
        _ => UTF_8,
    }
}
