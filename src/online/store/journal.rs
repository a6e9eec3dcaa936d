//! The append-only file that every race is rebuilt from.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::file::{about, private_file};
use crate::online::hall::{Record, Refusal};

const FORMAT: &str = "rulebook journal";
const VERSION: u32 = 2;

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
    /// What the header says. An older one is raised only when an event needs it.
    version: u32,
    header_length: usize,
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
        Ok(Self { length: file.metadata()?.len(), path, file, version: VERSION, header_length: 0 })
    }

    /// Feeds every record to `apply`. A last line that a crash has torn is dropped.
    pub fn replay(&mut self, mut apply: impl FnMut(Record) -> Result<(), Refusal>) -> io::Result<()> {
        self.file.rewind()?;
        let mut reader = BufReader::new((&self.file).take(self.length));
        let mut line = Vec::new();
        let mut whole = 0;
        for number in 1.. {
            line.clear();
            reader.read_until(b'\n', &mut line)?;
            // A power cut can also keep the end of a record and lose what came before it.
            let is_last = whole + line.len() as u64 == self.length;
            if !line.ends_with(b"\n") || (is_last && number > 1 && serde_json::from_slice::<IgnoredAny>(&line).is_err())
            {
                break;
            }
            let damaged = |cause: String| {
                format!("line {number} is damaged ({cause}). Mend it, or move the file away to start afresh")
            };
            let read = match number {
                1 => version_in(&line).map(|version| {
                    self.version = version;
                    self.header_length = line.len();
                }),
                _ => serde_json::from_slice(&line)
                    .map_err(|error| error.to_string())
                    .and_then(|record| apply(record).map_err(|refusal| refusal.to_string()))
                    .map_err(damaged),
            };
            read.map_err(|cause| about(&self.path, cause))?;
            whole += line.len() as u64;
        }
        self.length = whole;
        if whole == 0 { self.begin(&line).map_err(|error| about(&self.path, error)) } else { Ok(()) }
    }

    /// Returns once the records are on the disk. After an error, none of them is.
    pub fn append<'a>(&mut self, records: impl Iterator<Item = &'a Record>) -> io::Result<()> {
        let mut lines = Vec::new();
        for record in records {
            if record.1.version() > self.version {
                self.raise_version().map_err(|error| about(&self.path, error))?;
            }
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        self.write(&lines)
    }

    /// Overwrites the header in place, padded to the length that it has.
    fn raise_version(&mut self) -> io::Result<()> {
        let padded = format!("{:1$}", header(VERSION)?, self.header_length - 1);
        self.file.rewind()?;
        self.file.write_all(padded.as_bytes())?;
        self.file.sync_data()?;
        self.version = VERSION;
        Ok(())
    }

    fn write(&mut self, lines: &[u8]) -> io::Result<()> {
        let written = self.cut_back().and_then(|()| self.file.write_all(lines)).and_then(|()| self.file.sync_data());
        match written {
            Ok(()) => self.length += lines.len() as u64,
            // What was refused must not come back at the next start. If this fails too, the next append retries it.
            Err(_) => drop(self.cut_back().and_then(|()| self.file.sync_data())),
        }
        written.map_err(|error| about(&self.path, error))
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
        // The file's name must be durable too. Not every system can sync a folder.
        let _ = self.path.parent().map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(())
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
