//! Turns a file's bytes into text, however an editor or a spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub struct Decoded {
    /// Every line ends with `\n`.
    pub text: String,
    /// What to tell the user if the file is not Unicode, since no detector is sure of a short one.
    pub note: Option<String>,
    pub encoding: &'static Encoding,
}

/// An error gives the line at which the file stops being text, and the cause.
pub fn decode(bytes: &[u8]) -> Result<Decoded, (usize, &'static str)> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if let Some(at) = text.find('\0').or_else(|| text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged)) {
        return Err((
            text[..at].matches('\n').count() + 1,
            "this is not readable text: save it as plain text or CSV, in UTF-8",
        ));
    }
    let is_unicode = encoding == UTF_8 || encoding.name().starts_with("UTF-16");
    let note = format!("this file is not Unicode, so {} was assumed. Saving it as UTF-8 settles it", encoding.name());
    Ok(Decoded { text, note: (!is_unicode).then_some(note), encoding })
}
