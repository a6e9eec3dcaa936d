//! Changes some lines of a file, and leaves every other byte as it is.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write as _},
    path::Path,
};

use encoding_rs::{UTF_16BE, UTF_16LE};

/// What to write in the place of each line, by its number, without the indentation.
pub type Edits = BTreeMap<usize, Vec<String>>;

/// Writes the whole new file beside the old one, and then puts it in its place.
pub fn replace(path: &Path, edits: &Edits) -> io::Result<()> {
    let (path, old) = (path.canonicalize()?, fs::read(path)?);
    let encoding = rulebook::console::decode(&old).map_err(|(_, cause)| io::Error::other(cause))?.encoding;
    let encode = |text: &str| match encoding {
        _ if encoding == UTF_16LE => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        _ if encoding == UTF_16BE => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        _ => Some(encoding.encode(text)).filter(|(.., is_lossy)| !is_lossy).map(|(bytes, ..)| bytes.into_owned()),
    };
    let text = encoding.decode_without_bom_handling(&old).0;
    let new = encode(&edited(&text, edits)).filter(|_| encode(&text).as_ref() == Some(&old));
    let new = new.ok_or_else(|| io::Error::other(format!("it cannot be saved as {} again", encoding.name())))?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(&new)?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}

pub fn edited(text: &str, edits: &Edits) -> String {
    let lines = regex_lite::Regex::new(r"([^\r\n\x1a]*)(\r\r\n|\r\n|\r|\n|\x1a|$)").expect("a valid pattern");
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
