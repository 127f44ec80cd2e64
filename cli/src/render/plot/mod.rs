//! Pictures of tables. Entries are gathered into a fixed number of bins, so the size of a picture
//! does not grow with its table.

mod chart;
mod drawing;
mod png;
mod svg;

use std::path::{Path, PathBuf};

use sprague::Table;

use super::Sheet;
use crate::failure::{Failure, Result};

pub struct Plot {
    path: PathBuf,
    is_svg: bool,
}

impl Plot {
    /// Checks `path` before the work starts.
    pub fn new(path: &Path) -> Result<Self> {
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        if ending != "svg" && ending != "png" {
            Err(Failure::file("draw", path.display(), "expected a name that ends in .svg or .png"))
        } else if folder.is_some_and(|folder| !folder.is_dir()) {
            Err(Failure::file("write", path.display(), "its folder does not exist"))
        } else {
            Ok(Self { path: path.to_owned(), is_svg: ending == "svg" })
        }
    }

    pub fn draw(&self, sheet: &Sheet, table: &mut Table) -> Result<()> {
        let drawing = chart::draw(sheet, table)?;
        let bytes = if self.is_svg {
            Ok(svg::encode(&drawing).into_bytes())
        } else {
            png::encode(&drawing)
        };
        let written = bytes.and_then(|bytes| std::fs::write(&self.path, bytes));
        written.map_err(|error| Failure::file("write", self.path.display(), error))
    }
}
