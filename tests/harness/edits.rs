//! Changes some lines of a file, and leaves every other byte as it is.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write as _},
    path::Path,
};

use encoding_rs::{UTF_16BE, UTF_16LE};
use regex_lite::Regex;
use rulebook::console::decode;

/// What to write in the place of each line, by its number, without the indentation.
pub type Edits = BTreeMap<usize, Vec<String>>;

/// Each line's text, and then its ending.
const LINES: &str = r"([^\r\n\x1a]*)(\r\r\n|\r\n|\r|\n|\x1a|$)";

pub fn replace(path: &Path, edits: &Edits) -> io::Result<()> {
    rewrite(path, &fs::read(path)?, &|text| edited(text, edits))
}

/// Writes the whole new file beside the old one, and then puts it in its place if the file still holds `old`.
pub fn rewrite(path: &Path, old: &[u8], change: &dyn Fn(&str) -> String) -> io::Result<()> {
    let path = path.canonicalize()?;
    let encoding = decode(old).map_err(|(_, cause)| io::Error::other(cause))?.encoding;
    let encode = |text: &str| match encoding {
        _ if encoding == UTF_16LE => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        _ if encoding == UTF_16BE => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        _ => Some(encoding.encode(text)).filter(|(.., is_lossy)| !is_lossy).map(|(bytes, ..)| bytes.into_owned()),
    };
    let text = encoding.decode_without_bom_handling(old).0;
    let changed = change(&text);
    // An old encoding is only guessed, and new letters may change the guess.
    let reads_back =
        |new: &Vec<u8>| decode(new).is_ok_and(|it| it.encoding.decode_without_bom_handling(new).0 == changed);
    let new = encode(&changed).filter(|new| encode(&text).as_deref() == Some(old) && reads_back(new));
    let new = new.ok_or_else(|| io::Error::other(format!("it cannot be saved as {} again", encoding.name())))?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(&new)?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    if fs::read(&path)? != old {
        return Err(io::Error::other("it has changed on disk"));
    }
    file.persist(&path).map(drop).map_err(|error| error.error)
}

pub fn edited(text: &str, edits: &Edits) -> String {
    let lines = Regex::new(LINES).expect("a valid pattern");
    let (mut new, mut last_ending) = (String::new(), "\n".to_owned());
    for (found, number) in lines.captures_iter(text).zip(1..) {
        let (line, ending) = (&found[1], &found[2]);
        if ending.starts_with(['\r', '\n']) {
            last_ending = ending.to_owned();
        }
        let (indentation, trailing) = (&line[..line.len() - line.trim_start().len()], &line[line.trim_end().len()..]);
        new += &match edits.get(&number) {
            Some(lines) if lines.is_empty() => String::new(),
            Some(lines) => {
                format!("{indentation}{}{trailing}{ending}", lines.join(&format!("{last_ending}{indentation}")))
            }
            None => found[0].to_owned(),
        };
    }
    new
}

/// The text with these lines after line `after`, each ended as that one is, or else as the last that has an ending.
pub fn inserted(text: &str, after: usize, lines: &[String]) -> String {
    let (mut at, mut ending) = (0, "\n");
    for found in Regex::new(LINES).expect("a valid pattern").captures_iter(text).take(after) {
        let own = found.get(2).expect("every line has one, if empty");
        at = own.start();
        if own.as_str().starts_with(['\r', '\n']) {
            ending = own.as_str();
        }
    }
    let added: String = lines.iter().flat_map(|line| [ending, line]).collect();
    [&text[..at], &added, &text[at..]].concat()
}
