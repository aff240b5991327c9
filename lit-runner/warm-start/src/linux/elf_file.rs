//! What can be told from the file of a program or a library.

use std::fs::File;
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use elf::endian::NativeEndian;
use elf::section::SectionHeader;
use elf::{ElfStream, abi};

use super::files::Version;
use super::{PRELOADED_LIBRARY, Refusal};

/// How the names of LLVM's shared libraries start.
const LLVM_LIBRARIES: [&str; 4] = ["libLLVM", "libMLIR", "libclang", "liblld"];
/// A message of LLVM's command-line parser, which is in any program that has LLVM linked into it.
const LLVM_CONSTANT: &str = "CommandLine Error: Option '\0";

/// Names of symbols and sections that come with a sanitizer, or with counters for coverage or profiling.
const INSTRUMENTED_NAMES: [&str; 6] = [
    "__sanitizer_set_report_path\0",
    "__asan_init\0",
    "__ubsan_handle_",
    "__llvm_prf_cnts\0",
    "llvm_gcov_init\0",
    "__gcov_init\0",
];
/// What is left of gcov, and of a sanitizer, in a stripped program.
const INSTRUMENTED_CONSTANTS: [&str; 2] = ["GCOV_PREFIX_STRIP\0", "SanitizerTool\0"];
const INSTRUMENTED: &str = "it is built with a sanitizer or for coverage";

/// A program that the preloaded library can stop.
pub struct Program {
    pub version: Version,
    pub is_built_on_llvm: bool,
    /// Where the program tells the loader to look.
    pub library_folders: Vec<PathBuf>,
}

impl Program {
    pub fn inspect(path: &Path, began: SystemTime) -> Result<Program, Refusal> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        let version = Version::new(&metadata);
        version.check_older_than(began)?;
        // The loader preloads nothing into these.
        if metadata.mode() & (libc::S_ISUID | libc::S_ISGID) != 0
            || rustix::fs::fgetxattr(&file, "security.capability", &mut [0u8; 0]).is_ok()
        {
            return Err("it is set-user-id, set-group-id or has capabilities".into());
        }
        let mut elf = Elf::open(&file)?;
        if !elf.starts_through_glibc()? {
            return Err("it is not dynamically linked with glibc".into());
        }
        if elf.has_name(&INSTRUMENTED_NAMES)? || elf.has_constant(&INSTRUMENTED_CONSTANTS)? {
            return Err(INSTRUMENTED.into());
        }
        let is_built_on_llvm = elf.dynamic_strings(&[abi::DT_NEEDED])?.iter().any(is_llvm_library)
            || elf.has_constant(&[LLVM_CONSTANT])?;
        let origin = path.canonicalize()?.with_file_name("").display().to_string();
        let search_paths = elf.dynamic_strings(&[abi::DT_RPATH, abi::DT_RUNPATH])?;
        let folders = search_paths.iter().flat_map(|search_path| search_path.split(':'));
        let expand = |folder: &str| folder.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin).into();
        Ok(Program { version, is_built_on_llvm, library_folders: folders.map(expand).collect() })
    }
}

pub fn is_llvm_library(path: impl AsRef<Path>) -> bool {
    let name = path.as_ref().file_name().unwrap_or_default().to_string_lossy();
    LLVM_LIBRARIES.iter().any(|start| name.starts_with(start))
}

pub fn check_library(path: &Path) -> Result<(), Refusal> {
    if Elf::open(&File::open(path)?)?.has_name(&INSTRUMENTED_NAMES)? { Err(INSTRUMENTED.into()) } else { Ok(()) }
}

impl From<elf::ParseError> for Refusal {
    fn from(_: elf::ParseError) -> Self {
        "it is a script, or not a program for this machine".into()
    }
}

struct Elf<'a> {
    file: &'a File,
    headers: ElfStream<NativeEndian, &'a File>,
}

impl<'a> Elf<'a> {
    fn open(file: &'a File) -> Result<Self, Refusal> {
        Ok(Elf { file, headers: ElfStream::open_stream(file)? })
    }

    /// Whether the preloaded library will get control. If it did not, the parent would run `main`.
    fn starts_through_glibc(&self) -> Result<bool, Refusal> {
        let ours = elf::ElfBytes::<NativeEndian>::minimal_parse(PRELOADED_LIBRARY)?.ehdr;
        let theirs = self.headers.ehdr;
        let Some(loader) = self.headers.segments().iter().find(|segment| segment.p_type == abi::PT_INTERP) else {
            return Ok(false);
        };
        let imports = self.section_of_kind(abi::SHT_DYNSYM).and_then(|symbols| self.linked_to(symbols));
        Ok((theirs.class, theirs.e_machine) == (ours.class, ours.e_machine)
            && self.range_has(loader.p_offset, loader.p_filesz, &["/ld-linux"])?
            && self.sections_have(imports, &["__libc_start_main\0"])?)
    }

    fn section_of_kind(&self, kind: u32) -> Option<SectionHeader> {
        self.headers.section_headers().iter().find(|section| section.sh_type == kind).copied()
    }

    /// The strings that a section refers to.
    fn linked_to(&self, section: SectionHeader) -> Option<SectionHeader> {
        self.headers.section_headers().get(section.sh_link as usize).copied()
    }

    /// The values of the dynamic section's entries with one of these tags.
    fn dynamic_strings(&mut self, tags: &[i64]) -> Result<Vec<String>, Refusal> {
        let Some(strings) = self.section_of_kind(abi::SHT_DYNAMIC).and_then(|entries| self.linked_to(entries)) else {
            return Ok(Vec::new());
        };
        let entries = self.headers.dynamic()?.into_iter().flatten().filter(|entry| tags.contains(&entry.d_tag));
        let offsets: Vec<u64> = entries.map(|entry| entry.d_val()).collect();
        let strings = self.headers.section_data_as_strtab(&strings)?;
        offsets.into_iter().map(|offset| Ok(strings.get(offset as usize)?.to_owned())).collect()
    }

    fn has_name(&self, names: &[&str]) -> io::Result<bool> {
        let tables = self.headers.section_headers().iter().filter(|section| section.sh_type == abi::SHT_STRTAB);
        self.sections_have(tables.copied(), names)
    }

    fn has_constant(&mut self, constants: &[&str]) -> Result<bool, Refusal> {
        let section = self.headers.section_header_by_name(".rodata")?.copied();
        Ok(self.sections_have(section, constants)?)
    }

    fn sections_have(&self, sections: impl IntoIterator<Item = SectionHeader>, texts: &[&str]) -> io::Result<bool> {
        for section in sections {
            if self.range_has(section.sh_offset, section.sh_size, texts)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads in pieces, since a debug build's names take hundreds of megabytes.
    fn range_has(&self, start: u64, length: u64, texts: &[&str]) -> io::Result<bool> {
        const PIECE: usize = 128 << 10;
        let overlap = texts.iter().map(|text| text.len()).max().unwrap_or_default();
        let mut buffer = vec![0; PIECE + overlap];
        for offset in (0..length).step_by(PIECE) {
            let piece = &mut buffer[..(PIECE + overlap).min((length - offset) as usize)];
            self.file.read_exact_at(piece, start.saturating_add(offset))?;
            if texts.iter().any(|text| memchr::memmem::find(piece, text.as_bytes()).is_some()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
