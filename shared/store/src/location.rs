//! Opening a store by its folder or URL.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use object_store::aws::AmazonS3Builder;
use object_store::azure::MicrosoftAzureBuilder;
use object_store::gcp::GoogleCloudStorageBuilder;
use object_store::local::LocalFileSystem;
use object_store::prefix::PrefixStore;
use object_store::{ObjectStore, ObjectStoreScheme, RetryConfig};
use playproof_proto::Problem;
use url::Url;

use crate::Store;

const FORMS: &str = "give a folder, s3://BUCKET/PREFIX, gs://BUCKET/PREFIX or az://CONTAINER/PREFIX";

#[derive(Debug, Clone)]
pub enum Location {
    Folder(PathBuf),
    Remote(Url),
}

impl FromStr for Location {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        if !text.contains("://") {
            return Ok(Self::Folder(text.into()));
        }
        // Errors never quote the text, which may hold a password.
        let invalid = |cause: &str| Problem::new(format!("the store's URL {cause}"), FORMS);
        let url = Url::parse(text).map_err(|error| invalid(&format!("is not valid: {error}")))?;
        // Azure alone puts a name that is no secret before the host.
        let has_login = !url.username().is_empty() && !matches!(url.scheme(), "az" | "abfs" | "abfss");
        if has_login || url.password().is_some() || url.query().is_some() {
            let hint = "put keys in the environment, such as AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
            return Err(Problem::new("the store's URL holds a login or a query", hint));
        }
        match url.scheme() {
            "file" => url.to_file_path().map(Self::Folder).map_err(|()| invalid("names no local folder")),
            _ => Ok(Self::Remote(url)),
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => folder.display().fmt(f),
            Self::Remote(url) => f.pad(url.as_str().trim_end_matches('/')),
        }
    }
}

impl Store {
    /// `variables` hold the service's keys under its own names. It never creates a bucket.
    pub fn open(location: &Location, variables: &[(String, String)]) -> Result<Self, Problem> {
        match location {
            Location::Folder(folder) => Self::in_folder(folder),
            Location::Remote(url) => match remote(url, variables) {
                Ok(Some(objects)) => Ok(Self::new(objects)),
                Ok(None) => Err(cannot_open(url, "it is not S3, Google Cloud Storage or Azure", FORMS)),
                Err(error) => {
                    Err(cannot_open(url, error, "docs/operating.md lists each service's variables"))
                }
            },
        }
    }

    /// Creates the folder if need be.
    pub fn in_folder(folder: &Path) -> Result<Self, Problem> {
        let (place, hint) = (folder.display(), "point --home and --store at folders that you can write");
        std::fs::create_dir_all(folder).map_err(|error| cannot_open(&place, error, hint))?;
        let files =
            LocalFileSystem::new_with_prefix(folder).map_err(|error| cannot_open(&place, error, hint))?;
        Ok(Self { objects: Arc::new(files.with_fsync(true)), folder: Some(folder.to_owned()) })
    }
}

fn cannot_open(place: impl fmt::Display, cause: impl fmt::Display, hint: &str) -> Problem {
    Problem::new(format!("cannot open the store at {place}: {cause}"), hint)
}

fn remote(url: &Url, variables: &[(String, String)]) -> object_store::Result<Option<Arc<dyn ObjectStore>>> {
    let Ok((scheme, prefix)) = ObjectStoreScheme::parse(url) else { return Ok(None) };
    // The default retries for minutes. Workers try again by themselves, and a person wants the error now.
    let retry =
        RetryConfig { max_retries: 4, retry_timeout: Duration::from_secs(30), ..RetryConfig::default() };
    // The three builders have the same methods, and no trait.
    macro_rules! build {
        ($builder:ty, $family:literal) => {{
            let own = variables.iter().filter(|(name, _)| name.starts_with($family));
            let options = own.filter_map(|(name, value)| Some((name.to_lowercase().parse().ok()?, value)));
            let builder = <$builder>::new().with_url(url.as_str()).with_retry(retry);
            let builder = options.fold(builder, |builder, (key, value)| builder.with_config(key, value));
            Arc::new(PrefixStore::new(builder.build()?, prefix))
        }};
    }
    Ok(Some(match scheme {
        ObjectStoreScheme::AmazonS3 => build!(AmazonS3Builder, "AWS_"),
        ObjectStoreScheme::GoogleCloudStorage => build!(GoogleCloudStorageBuilder, "GOOGLE_"),
        ObjectStoreScheme::MicrosoftAzure => build!(MicrosoftAzureBuilder, "AZURE_"),
        _ => return Ok(None),
    }))
}
