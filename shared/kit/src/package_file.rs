//! One file of one version of an npm package. The build script reads these too.

/// Written `npm:NAME@VERSION/PATH`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PackageFile<'a> {
    pub package: &'a str,
    pub version: &'a str,
    within: &'a str,
}

impl<'a> PackageFile<'a> {
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text.strip_prefix("npm:")?;
        // A scope begins with `@` too.
        let (package, rest) = text.split_at(text.get(1..)?.find('@')? + 1);
        let (version, within) = rest[1..].split_once('/')?;
        let file = Self { package, version, within };
        (is_plain_path(&file.path()) && !file.version.is_empty()).then_some(file)
    }

    pub fn path(&self) -> String {
        format!("node_modules/{}/{}", self.package, self.within)
    }

    /// The path of the file that states the installed version.
    pub fn description(&self) -> String {
        format!("node_modules/{}/package.json", self.package)
    }
}

/// Relative, and neither hidden nor leading out of its folder.
pub fn is_plain_path(path: &str) -> bool {
    path.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']))
}
