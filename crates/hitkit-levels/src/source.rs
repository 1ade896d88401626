//! Where files come from.

use std::fs::{self, File};
use std::io::{self, Read};

use crate::limits::MAX_FILE_BYTES;

/// A store of files, for [`load_level_from`](crate::load_level_from).
///
/// [`NotFound`](io::ErrorKind::NotFound) says that there is no such file, which a level may be able to do without.
/// [`WouldBlock`](io::ErrorKind::WouldBlock) says that it has not come yet, and puts it in
/// [`Error::missing`](crate::Error::missing).
pub trait Source {
    /// The bytes of a file.
    ///
    /// # Errors
    ///
    /// If the file cannot be had, now or at all.
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder, whose path is empty or ends with a separator. It serves to find a Tiled project, and
    /// the maps that match a Tiled world's patterns.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed, as by default none can.
    fn list(&mut self, _folder: &str) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// The file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Source for Disk {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let metadata = fs::metadata(path)?;
        // A pipe or a device might never end.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        if metadata.len() > MAX_FILE_BYTES {
            let cause = format!("a file may hold at most {MAX_FILE_BYTES} bytes, got {}", metadata.len());
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&mut self, folder: &str) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(if folder.is_empty() { "." } else { folder })?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }
}

/// A function, which may say "not found" of a file that has yet to be fetched.
pub(crate) struct Function<F>(pub F);

impl<F: FnMut(&str) -> io::Result<Vec<u8>>> Source for Function<F> {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        (self.0)(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::ErrorKind::WouldBlock.into(),
            _ => error,
        })
    }
}

/// Whether a string is the content of an XML or JSON file, and not a path.
pub fn is_content(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    text.starts_with('<')
        || text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
}

/// The path that stands for content which has no file. Its references lead from `folder`.
pub fn path_for_content(folder: &str) -> String {
    let separator = if folder.is_empty() || folder.ends_with(['/', '\\']) { "" } else { "/" };
    format!("{folder}{separator}<text>")
}
