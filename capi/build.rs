//! Gives the shared library its soname, and puts a link of that name and a pkg-config file beside it.

use std::path::PathBuf;
use std::{env, fs, io};

/// No release breaks a program, so the number never changes.
const SONAME: &str = "libninefold.so.0";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=ninefold.pc.in");
    let variable = |name| env::var(name).expect("cargo sets it");
    // Cargo does not say where the libraries go, but it is always so far above.
    let built = PathBuf::from_iter(PathBuf::from(variable("OUT_DIR")).ancestors().nth(3));
    let description = include_str!("ninefold.pc.in")
        .replace("@VERSION@", &variable("CARGO_PKG_VERSION"))
        .replace("@INCLUDEDIR@", &(variable("CARGO_MANIFEST_DIR") + "/include"))
        .replace("@LIBDIR@", &built.to_string_lossy());
    fs::write(built.join("ninefold.pc"), description)?;
    if variable("CARGO_CFG_TARGET_OS") == "linux" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,{SONAME}");
        // Without the link, a program could not run with the library where it was built.
        #[cfg(unix)]
        if !built.join(SONAME).is_symlink() {
            std::os::unix::fs::symlink("libninefold.so", built.join(SONAME))?;
        }
    }
    Ok(())
}
