//! The checkpoint file. `docs/checkpoints.md` describes the format.
//!
//! Values are only ever appended, and the state of a run is never written over while the header
//! points to it. Either counts as saved once the header says so.

mod header;
mod search;

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind, Result};
use crate::message;
use crate::text::abridged;
use header::{HEADER, Header};
pub(crate) use search::SearchFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(crate) struct Checkpoint {
    path: PathBuf,
    /// Locked for as long as it is open, where the file system has locks.
    file: File,
    header: Header,
    /// The state of the run as the file has it, with its length and its checksum; or nothing.
    state: Vec<u8>,
}

fn damaged(how: &str) -> io::Error {
    io::Error::other(format!("it is damaged: {how}"))
}

fn refusal(path: &Path, error: &io::Error) -> Error {
    Error::of(
        ErrorKind::File,
        message!("cannot use the checkpoint {path}: {error}", error, path = path.display()),
    )
}

/// In unsigned LEB128.
#[inline]
fn push_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Checkpoint {
    /// Opens or creates the file for `rule`. Only [`Checkpoint::read`] checks its values, and whose they are.
    pub(crate) fn open(path: &Path, rule: &str) -> Result<Self> {
        let refuse = |error| refusal(path, &error);
        if !path.exists() {
            link_target(path).and_then(|target| create(&target, rule)).map_err(refuse)?;
        }
        Self::lock(path).map_err(refuse)
    }

    /// How many values it has.
    pub(crate) fn len(&self) -> u64 {
        self.header.values
    }

    /// The numbers of the run that was saved, if there is one.
    pub(crate) fn state(&self) -> Option<impl Iterator<Item = u64>> {
        let bytes = self.state.get(8..self.state.len().checked_sub(4)?)?;
        let number =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |n, &byte| n << 7 | u64::from(byte & 0x7F));
        Some(bytes.split_inclusive(|&byte| byte < 0x80).map(number))
    }

    pub(crate) fn damaged(&self, how: &str) -> Error {
        refusal(&self.path, &damaged(how))
    }

    fn lock(path: &Path) -> io::Result<Self> {
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let file = File::options().read(true).write(true).open(path)?;
        // Any other failure means a file system with no locks, as clusters often have.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("it is in use by another run"));
        }
        let mut bytes = Vec::new();
        (&file).take(HEADER as u64).read_to_end(&mut bytes)?;
        let header = Header::from_bytes(&bytes)?;
        let (length, mut state) = (file.metadata()?.len(), Vec::new());
        let mut end = header.saved;
        if let Some(at) = header.state_at {
            (&file).seek(SeekFrom::Start(at))?;
            (&file).take(8).read_to_end(&mut state)?;
            let size = state.first_chunk().map_or(u64::MAX, |&bytes| u64::from_le_bytes(bytes));
            end = at.saturating_add(12).saturating_add(size);
            (&file).take(if end <= length { size + 4 } else { 0 }).read_to_end(&mut state)?;
        }
        if length < end {
            Err(damaged("it is cut short"))
        } else if length > end && !header.is_saving {
            Err(damaged("it has bytes past its end"))
        } else if state
            .split_last_chunk()
            .is_some_and(|(own, sum)| crc32fast::hash(own).to_le_bytes() != *sum)
        {
            Err(damaged("its checksum does not match"))
        } else {
            Ok(Self { path: path.to_owned(), file, header, state })
        }
    }

    /// Shows `visit` each value, until it breaks. They are sound only if this ends well.
    pub(crate) fn read(&self, rule: &str, visit: impl FnMut(u64) -> ControlFlow<()>) -> Result<()> {
        self.read_values(rule, visit).map_err(|error| refusal(&self.path, &error))
    }

    fn read_values(
        &self,
        rule: &str,
        mut visit: impl FnMut(u64) -> ControlFlow<()>,
    ) -> io::Result<()> {
        (&self.file).seek(SeekFrom::Start(HEADER as u64))?;
        let mut body =
            BufReader::with_capacity(1 << 20, (&self.file).take(self.header.saved - HEADER as u64));
        let mut saved_rule = Vec::new();
        body.by_ref().take(self.header.rule_length).read_to_end(&mut saved_rule)?;
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(&saved_rule);
        let (mut value, mut shift, mut count) = (0u64, 0, 0);
        while let bytes @ [_, ..] = body.fill_buf()? {
            checksum.update(bytes);
            for &byte in bytes {
                value |= u64::from(byte & 0x7F) << shift;
                shift += 7;
                if shift > 63 && byte > 1 || count == self.header.values {
                    return Err(damaged("its values are malformed"));
                } else if byte < 0x80 {
                    if visit(value).is_break() {
                        return Ok(());
                    }
                    (value, shift, count) = (0, 0, count + 1);
                }
            }
            let length = bytes.len();
            body.consume(length);
        }
        if checksum.finalize() != self.header.checksum || count != self.header.values {
            return Err(damaged("its checksum does not match"));
        } else if saved_rule != rule.as_bytes() {
            let (theirs, ours) = (abridged(String::from_utf8_lossy(&saved_rule)), abridged(rule));
            return Err(io::Error::other(match (&theirs[..], rule) {
                (search::RULE, _) => format!("it belongs to a search, not to the game {ours}"),
                (_, search::RULE) => format!("it belongs to the game {theirs}, not to a search"),
                _ => format!("it belongs to the game {theirs}, not {ours}"),
            }));
        }
        Ok(())
    }

    /// Appends the `new` values, and puts `run` in the place of the one before. Beside a run, no value
    /// may take more than five bytes.
    pub(crate) fn save(
        &mut self,
        new: impl ExactSizeIterator<Item = u64>,
        run: Option<&mut dyn Iterator<Item = u64>>,
    ) -> Result<()> {
        let state = run.map_or(Vec::new(), |numbers| {
            let mut bytes = Vec::new();
            numbers.for_each(|number| push_number(&mut bytes, number));
            bytes.splice(..0, (bytes.len() as u64).to_le_bytes());
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            bytes
        });
        if new.len() == 0 && state == self.state {
            return Ok(());
        }
        self.write(new, state).map_err(|error| {
            let (path, kept) = (self.path.display(), self.header.values);
            let run = self.header.state_at.map_or("", |_| " and the run that it last saved");
            Error::of(
                ErrorKind::File,
                message!(
                    "cannot save the checkpoint {path}: {error}; it still holds {kept} values{run}",
                    path,
                    error,
                    kept,
                    run
                ),
            )
        })
    }

    fn write(
        &mut self,
        mut new: impl ExactSizeIterator<Item = u64>,
        state: Vec<u8>,
    ) -> io::Result<()> {
        self.write_header(Header { is_saving: true, ..self.header })?;
        if let Some(old_at) = self.header.state_at {
            // The old state moves out of the way first.
            let new_end = self.header.saved + 5 * new.len() as u64 + state.len() as u64;
            let at = new_end.max(old_at + self.state.len() as u64);
            self.file.seek(SeekFrom::Start(at))?;
            self.file.write_all(&self.state)?;
            self.file.sync_data()?;
            self.write_header(Header { state_at: Some(at), ..self.header })?;
        }
        self.file.seek(SeekFrom::Start(self.header.saved))?;
        let (mut header, mut bytes) = (self.header, Vec::new());
        let mut checksum = crc32fast::Hasher::new_with_initial(header.checksum);
        header.values += new.len() as u64;
        while new.len() > 0 {
            bytes.clear();
            new.by_ref().take(1 << 18).for_each(|value| push_number(&mut bytes, value));
            checksum.update(&bytes);
            self.file.write_all(&bytes)?;
            header.saved += bytes.len() as u64;
        }
        self.file.write_all(&state)?;
        self.file.sync_data()?;
        header.checksum = checksum.finalize();
        header.state_at = (!state.is_empty()).then_some(header.saved);
        let pointed = self.write_header(header);
        if self.header.state_at == header.state_at {
            self.state = state;
        }
        pointed?;
        self.file.set_len(header.saved + self.state.len() as u64)?;
        self.file.sync_all()?;
        self.write_header(Header { is_saving: false, ..header })
    }

    /// One small write inside the first sector, so it happens whole or not at all.
    fn write_header(&mut self, header: Header) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(&header.to_bytes())?;
        self.header = header;
        self.file.sync_data()
    }
}

/// Where the symbolic links from `path` lead, though nothing may be there.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let mut chain = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS);
    chain.find(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

/// A new file beside `path`. Process ids repeat, so a name may be taken, and by a live run.
fn new_draft(path: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = u64::from(std::process::id());
    loop {
        let mut draft = path.as_os_str().to_owned();
        draft.push(format!(".{number}.new"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return Ok((draft.into(), file?)),
        }
    }
}

/// Writes an empty checkpoint aside and then links it in, so that `path` is never half written.
fn create(path: &Path, rule: &str) -> io::Result<()> {
    let (rule_length, checksum) = (rule.len() as u64, crc32fast::hash(rule.as_bytes()));
    let saved = HEADER as u64 + rule_length;
    let header =
        Header { values: 0, saved, state_at: None, is_saving: false, rule_length, checksum };
    let (draft, mut file) = new_draft(path)?;
    let written = file
        .write_all(&[&header.to_bytes(), rule.as_bytes()].concat())
        .and_then(|()| file.sync_data());
    let placed = written.and_then(|()| match fs::hard_link(&draft, path) {
        // Some file systems have no links.
        Err(_) if !path.exists() => fs::rename(&draft, path),
        _ => Ok(()),
    });
    let _ = fs::remove_file(&draft);
    // The new name outlives a power cut only once its folder is synced. Not every system can.
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let _ = File::open(folder.unwrap_or(Path::new("."))).and_then(|folder| folder.sync_all());
    placed
}
