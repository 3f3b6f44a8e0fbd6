//! Reads a batch's docs and games. One that cannot be used is refused alone.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use futures::{StreamExt, TryStreamExt, stream};
use playproof_batch::{Doc, Found, Wanted};
use playproof_kit::Template;
use playproof_proto::{BatchInput, Direction, ModelRole, Paper, Problem, Spec, Terms};
use playproof_settings::read_text;
use playproof_store::{Blobs, PARALLEL_REQUESTS, Store};

use crate::game_files::{Extras, read_game, store_game};

/// Docs are held in memory until the batch is accepted.
const MAX_DOC_MEGABYTES: usize = 256;
/// A game is held in memory whole while it is stored.
const GAMES_AT_ONCE: usize = 4;

pub struct Input {
    name: String,
    is_test: bool,
    content: Result<Content, Problem>,
}

struct Content {
    reading: Option<Reading>,
    game: Option<PathBuf>,
    template: Option<Template>,
}

enum Reading {
    Spec(Box<Spec>),
    ForTheJudge(String),
}

/// `template` is for those that name none of their own.
pub async fn read(found: Vec<Found>, template: Option<&str>, terms: &Terms) -> Result<Vec<Input>> {
    let usual = template.map(Template::open).transpose()?;
    let mut templates = BTreeMap::new();
    let cast = terms.judge.casting.iter().map(|casting| (ModelRole::Designer, casting.clone())).collect();
    let direction = Direction { cast, ..Direction::default() };
    let reads = found.into_iter().map(|Found { name, wanted }| {
        let template = match wanted.as_ref().ok().and_then(|wanted| wanted.template.clone()) {
            Some(own) => templates.entry(own).or_insert_with_key(|own| Template::open(own)).clone().map(Some),
            None => Ok(usual.clone()),
        };
        let direction = direction.clone();
        tokio::task::spawn_blocking(move || Input {
            name,
            is_test: wanted.as_ref().is_ok_and(|wanted| wanted.doc.is_none()),
            content: wanted.and_then(|wanted| content(wanted, template?, &direction)),
        })
    });
    let (mut reads, mut inputs, mut bytes) = (stream::iter(reads).buffered(PARALLEL_REQUESTS), Vec::new(), 0);
    while let Some(input) = reads.try_next().await? {
        bytes += match input.content.as_ref().ok().and_then(|content| content.reading.as_ref()) {
            Some(Reading::Spec(spec)) => spec.doc.len(),
            Some(Reading::ForTheJudge(text)) => text.len(),
            None => 0,
        };
        if bytes > MAX_DOC_MEGABYTES << 20 {
            bail!(Problem::new(
                format!("the docs come to more than {MAX_DOC_MEGABYTES} MB"),
                "split them into several batches"
            ));
        }
        inputs.push(input);
    }
    Ok(inputs)
}

fn content(wanted: Wanted, template: Option<Template>, direction: &Direction) -> Result<Content, Problem> {
    let text = match wanted.doc {
        None => return Ok(Content { reading: None, game: wanted.game, template: None }),
        Some(Doc::File(path)) => read_text(&path, "design doc")?,
        Some(Doc::Brief(text)) => text,
    };
    let (chosen, has_game) = (template.as_ref(), wanted.game.is_some());
    let reading = match direction.cast.is_empty() {
        true => playproof_designer::read(&text, chosen, has_game).map(|spec| Reading::Spec(spec.into())),
        false => {
            playproof_designer::check(&text, chosen, has_game, direction).map(|()| Reading::ForTheJudge(text))
        }
    };
    // In a batch, it is the judge who reads.
    let reading =
        reading.map_err(|problem| Problem { hint: problem.hint.replace("--model", "--judge"), ..problem })?;
    Ok(Content { reading: Some(reading), game: wanted.game, template })
}

/// What [`store`] would give, with keys that hold nothing but tell the contents apart.
pub async fn describe(inputs: &[Input]) -> Result<Vec<BatchInput>> {
    let nowhere = "nowhere".parse()?;
    store_each(inputs, || Store::in_memory().batch_blobs(&nowhere)).await
}

pub async fn store(inputs: &[Input], blobs: &Blobs) -> Result<Vec<BatchInput>> {
    store_each(inputs, || blobs.clone()).await
}

async fn store_each(inputs: &[Input], blobs: impl Fn() -> Blobs) -> Result<Vec<BatchInput>> {
    let has_games =
        inputs.iter().any(|input| input.content.as_ref().is_ok_and(|content| content.game.is_some()));
    let at_once = if has_games { GAMES_AT_ONCE } else { PARALLEL_REQUESTS };
    stream::iter(inputs).map(|input| store_one(input, blobs())).buffered(at_once).try_collect().await
}

async fn store_one(Input { name, is_test, content }: &Input, blobs: Blobs) -> Result<BatchInput> {
    let bare =
        |paper| BatchInput { name: name.clone(), is_test: *is_test, paper, game: None, template: None };
    let Content { reading, game, template } = match content {
        Ok(content) => content,
        Err(problem) => return Ok(bare(Paper::Refused(problem.clone()))),
    };
    let game = match game.as_deref().map(|path| read_game(path, &Extras::default())) {
        Some(Ok(site)) => Some(store_game(site, &blobs).await?.0),
        Some(Err(error)) => {
            let unreadable = |error| Problem::new(format!("{error:#}"), "check the game's files");
            return Ok(bare(Paper::Refused(error.downcast().unwrap_or_else(unreadable))));
        }
        None => None,
    };
    let paper = match reading {
        Some(Reading::Spec(spec)) => Paper::Read(blobs.put(&**spec).await?),
        Some(Reading::ForTheJudge(text)) => Paper::Unread(blobs.put_file(text.clone(), "md").await?),
        None => Paper::None,
    };
    let template = match template {
        Some(template) => Some(template.store(&blobs).await?),
        None => None,
    };
    Ok(BatchInput { game, template, ..bare(paper) })
}
