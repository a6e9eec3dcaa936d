//! The append-only file that every race is rebuilt from.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    mem,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::file::{about, private_file, sync};
use crate::online::hall::{Record, Refusal};

const FORMAT: &str = "rulebook journal";
const VERSION: u32 = 3;

/// The first line.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

pub struct Journal {
    path: PathBuf,
    /// Locked for as long as the process lives.
    file: File,
    /// The bytes that count. Anything after them was never acknowledged.
    length: u64,
    /// What the header says.
    version: u32,
    /// Without its newline.
    header_length: usize,
    /// The last line is whole but for that.
    lacks_newline: bool,
}

/// Where reading stopped.
enum Stop {
    End,
    Torn { line: usize },
    Damaged { line: usize, cause: String },
}

impl Journal {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let path = folder.join("journal.jsonl");
        let file = fs::create_dir_all(folder).and_then(|()| private_file().read(true).open(&path));
        let file = file.map_err(|error| about(&path, error))?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                io::Error::other(format!("{} is in use by another rulebook host", folder.display()))
            }
            TryLockError::Error(error) => about(&path, error),
        })?;
        Ok(Self {
            length: file.metadata()?.len(),
            path,
            file,
            version: VERSION,
            header_length: 0,
            lacks_newline: false,
        })
    }

    /// Feeds every record to `apply`, and returns a note for the organizer if a line had to be left out.
    ///
    /// A last line that a crash has torn is dropped. Any other damage is an error, unless it `may_recover`.
    /// Whatever is dropped, a copy is kept. An older journal that has been read is of today's version from then on.
    pub fn replay(
        &mut self,
        may_recover: bool,
        apply: impl FnMut(Record) -> Result<(), Refusal>,
    ) -> io::Result<Option<String>> {
        let loss = match self.read(apply).map_err(|error| about(&self.path, error))? {
            Stop::End => None,
            Stop::Torn { line } => Some(format!("line {line} was cut off before it was saved, and is dropped")),
            Stop::Damaged { line, cause } if may_recover => {
                Some(format!("line {line} was damaged ({cause}), so the races go on from line {}", line - 1))
            }
            Stop::Damaged { line, cause } => {
                let advice = format!("Add --recover to keep a copy of this file and go on from line {}", line - 1);
                return Err(about(&self.path, format!("line {line} is damaged ({cause}). {advice}")));
            }
        };
        let mut note = None;
        if let Some(loss) = loss {
            let copy = self.set_aside().map_err(|error| about(&self.path, format!("cannot keep a copy: {error}")))?;
            note = Some(format!("{}: {loss}. The damaged file is kept as {copy}", self.path.display()));
        }
        if self.version < VERSION {
            self.raise_version().map_err(|error| about(&self.path, error))?;
        }
        Ok(note)
    }

    /// Leaves `length` at the end of the last good line.
    fn read(&mut self, mut apply: impl FnMut(Record) -> Result<(), Refusal>) -> io::Result<Stop> {
        self.file.rewind()?;
        let size = mem::take(&mut self.length);
        let mut reader = BufReader::new((&self.file).take(size));
        let (mut text, mut line) = (Vec::new(), 0);
        loop {
            text.clear();
            line += 1;
            let end = self.length + reader.read_until(b'\n', &mut text)? as u64;
            // A power cut can also keep the end of a record and lose what came before it.
            if end == size && serde_json::from_slice::<IgnoredAny>(&text).is_err() {
                return match line {
                    1 => self.begin(&text).map(|()| Stop::End),
                    _ if text.trim_ascii().is_empty() => Ok(Stop::End),
                    _ => Ok(Stop::Torn { line }),
                };
            }
            if line == 1 {
                self.version = version_in(&text).map_err(io::Error::other)?;
                self.header_length = text.trim_ascii_end().len();
            } else {
                let record = serde_json::from_slice(&text).map_err(|_| "it is not a record".to_owned());
                if let Err(cause) = record.and_then(|record| apply(record).map_err(|refusal| refusal.to_string())) {
                    return Ok(Stop::Damaged { line, cause });
                }
            }
            self.length = end;
            self.lacks_newline = !text.ends_with(b"\n");
        }
    }

    /// Copies the whole file, and only then cuts it back to its good lines. Returns the copy's name.
    fn set_aside(&mut self) -> io::Result<String> {
        let mut names = (1..).map(|number| format!("journal.damaged-{number}.jsonl"));
        let name = names.find(|name| !self.path.with_file_name(name).exists()).unwrap_or_default();
        let path = self.path.with_file_name(&name);
        let mut copy = private_file().create_new(true).open(&path)?;
        let copied = self.file.rewind().and_then(|()| io::copy(&mut self.file, &mut copy)).and_then(|_| sync(&copy));
        // Half a copy would pass for a whole one.
        copied.inspect_err(|_| drop(fs::remove_file(&path)))?;
        self.sync_folder();
        self.cut_back().and_then(|()| sync(&self.file)).map(|()| name)
    }

    /// Returns once the records are on the disk. After an error, none of them is.
    pub fn append<'a>(&mut self, records: impl Iterator<Item = &'a Record>) -> io::Result<()> {
        let mut lines = Vec::from(if self.lacks_newline { "\n" } else { "" });
        for record in records {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        self.write(&lines).map(|()| self.lacks_newline = false).map_err(|error| about(&self.path, error))
    }

    /// Overwrites the header in place, padded to the length that it has.
    fn raise_version(&mut self) -> io::Result<()> {
        let padded = format!("{:1$}", header(VERSION)?, self.header_length);
        self.file.rewind()?;
        self.file.write_all(padded.as_bytes())?;
        sync(&self.file)
    }

    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        let written = self.cut_back().and_then(|()| self.file.write_all(lines)).and_then(|()| sync(&self.file));
        match written {
            Ok(()) => self.length += lines.len() as u64,
            // What was refused must not come back at the next start. If this fails too, the next append retries it.
            Err(_) => drop(self.cut_back().and_then(|()| sync(&self.file))),
        }
        written
    }

    fn cut_back(&mut self) -> io::Result<()> {
        if self.file.seek(SeekFrom::End(0))? != self.length {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
        }
        Ok(())
    }

    /// Writes the header into a file that is empty, or holds a `torn` start of one.
    fn begin(&mut self, torn: &[u8]) -> io::Result<()> {
        let is_header = |version| header(version).is_ok_and(|header| header.as_bytes().starts_with(torn));
        if !(1..=VERSION).any(is_header) && torn.iter().any(|byte| *byte != 0) {
            return Err(io::Error::other(format!("this is not a {FORMAT}")));
        }
        self.write((header(VERSION)? + "\n").as_bytes())?;
        self.sync_folder();
        Ok(())
    }

    /// A new file's name must be durable too. Not every system can sync a folder.
    fn sync_folder(&self) {
        let _ = self.path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
    }
}

fn header(version: u32) -> serde_json::Result<String> {
    serde_json::to_string(&Header { format: FORMAT.to_owned(), version })
}

fn version_in(line: &[u8]) -> Result<u32, String> {
    match serde_json::from_slice::<Header>(line).ok().filter(|header| header.format == FORMAT) {
        Some(Header { version: version @ 1..=VERSION, .. }) => Ok(version),
        Some(Header { version, .. }) => Err(format!("format version {version} needs a newer rulebook")),
        None => Err(format!("this is not a {FORMAT}")),
    }
}
