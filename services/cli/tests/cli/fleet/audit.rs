//! Reads a fleet's whole store, and checks the promises that hold whatever has happened to it.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use futures::{StreamExt, TryStreamExt};
use object_store::aws::AmazonS3Builder;
use object_store::{ObjectStore, ObjectStoreExt};
use playproof_proto::{Change, Entry, Event, Reply, codec, content_hash};
use regex::bytes::Regex;

use super::Fleet;
use super::servers::BUCKET;

/// Every object, by its key.
pub fn objects(fleet: &Fleet) -> BTreeMap<String, Bytes> {
    let options = fleet.variables().into_iter().filter(|(name, _)| name.starts_with("AWS_"));
    let builder = options.fold(AmazonS3Builder::new(), |builder, (name, value)| {
        builder.with_config(name.to_lowercase().parse().unwrap(), value)
    });
    let store = &builder.with_bucket_name(BUCKET).build().unwrap();
    let read = |found: object_store::Result<object_store::ObjectMeta>| async move {
        let key = found?.location;
        let bytes = store.get(&key).await?.bytes().await?;
        object_store::Result::<_>::Ok((key.as_ref().strip_prefix("fleet/").unwrap().to_owned(), bytes))
    };
    let all = async { store.list(None).map(read).buffered(8).try_collect().await };
    tokio::runtime::Runtime::new().unwrap().block_on(all).unwrap()
}

#[derive(Debug)]
pub struct Audit {
    pub jobs: usize,
    /// Those that were started more than once.
    pub repeated_jobs: usize,
    pub blobs: usize,
}

/// For a store whose runs have all ended.
pub fn audit(objects: &BTreeMap<String, Bytes>) -> Audit {
    let of_kind =
        |kind: &'static str| objects.iter().filter(move |(key, _)| key.split('/').nth(2) == Some(kind));
    let (mut opened, mut replied) = (BTreeSet::new(), BTreeSet::new());
    for (key, bytes) in of_kind("journal") {
        let run = key.split('/').nth(1).unwrap();
        assert!(objects.contains_key(&format!("summaries/{run}")), "run {run} has not ended");
        let Entry { event, changes, .. } = codec::decode(bytes).unwrap();
        if let Event::Replied { job, reply, .. } = event {
            let result = format!("runs/{run}/results/{job}");
            assert_eq!(
                codec::decode::<(Reply, u64)>(&objects[&result]).unwrap().0,
                reply,
                "{result} is not what counted"
            );
            assert!(replied.insert(result), "job {job} counted twice");
        }
        for change in changes {
            if let Change::Opened(job) = change {
                assert!(
                    opened.insert(format!("runs/{run}/results/{}", job.id)),
                    "job {} was opened twice",
                    job.id
                );
            }
        }
    }
    assert_eq!(opened.symmetric_difference(&replied).collect::<Vec<_>>(), [""; 0], "jobs without one result");

    let mut blobs = BTreeSet::new();
    for (key, bytes) in of_kind("blobs") {
        let (name, _) = key.rsplit_once('.').unwrap();
        assert!(name.ends_with(&content_hash(bytes)), "{key} is damaged");
        blobs.insert(name.as_bytes());
    }
    let reference = Regex::new("runs/[a-z0-9-]+/blobs/[0-9a-f]{32}").unwrap();
    for (key, bytes) in objects {
        for found in reference.find_iter(bytes).map(|found| found.as_bytes()) {
            assert!(
                blobs.contains(found),
                "{key} refers to {}, which is missing",
                String::from_utf8_lossy(found)
            );
        }
    }
    let repeated_jobs = of_kind("attempts").filter(|(key, _)| key.ends_with(".2")).count();
    Audit { jobs: opened.len(), repeated_jobs, blobs: blobs.len() }
}
