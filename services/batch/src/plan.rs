//! The runs that a batch consists of, and what each is asked.

use playproof_proto::{
    Batch, BatchId, BatchInput, Budget, Direction, Entrant, Game, Gate, Key, ModelRole, Paper, Purpose,
    Request, RunId, Source, TemplateSource,
};
use playproof_store::{Result, Store};

/// Stands for the model of a game that is only tested.
const NO_MODEL: &str = "none";
/// The spec depends on no seed of the batch, so batches with one judge find it in the cache.
const DESIGN_SEED: u64 = 1;
/// A design is one call; a game takes a few for each version.
const DESIGN_PARTS: f64 = 1.0;
const GAME_PARTS: f64 = 4.0;

#[derive(Debug, Clone)]
pub struct Plan {
    pub batch: Batch,
    pub inputs: Vec<BatchInput>,
}

/// One run: a doc's design, or an input with a model and a seed.
#[derive(Debug, Clone)]
pub struct Cell<'a> {
    pub run: RunId,
    pub input: &'a BatchInput,
    /// `None` for a design, and for a game that is only tested.
    pub model: Option<&'a Entrant>,
    pub seed: u64,
    pub is_design: bool,
    /// The input's, from 1.
    number: usize,
}

pub(crate) fn is_design(run: &RunId) -> bool {
    run.to_string().ends_with('d')
}

impl Cell<'_> {
    pub fn model_name(&self) -> &str {
        self.model.map_or(NO_MODEL, |model| &model.name)
    }

    pub fn is_refused(&self) -> bool {
        matches!(self.input.paper, Paper::Refused(_))
    }
}

impl Plan {
    pub async fn open(store: &Store, id: &BatchId) -> Result<Option<Self>> {
        let Some(batch) = store.batch(id).await? else { return Ok(None) };
        Ok(Some(Self { batch, inputs: store.batch_inputs(id).await? }))
    }

    /// Input by input, so that the results which are compared come close together. Those of refused inputs too.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (1..=self.inputs.len()).flat_map(|number| self.cells_of(number))
    }

    pub fn designs(&self) -> impl Iterator<Item = Cell<'_>> {
        let unread = (1..).zip(&self.inputs).filter(|(_, input)| matches!(input.paper, Paper::Unread(_)));
        unread.map(|(number, input)| Cell {
            run: self.design_id(number),
            input,
            model: None,
            seed: DESIGN_SEED,
            is_design: true,
            number,
        })
    }

    /// All that get a journal.
    pub fn runs(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells().filter(|cell| !cell.is_refused()).chain(self.designs())
    }

    /// The judge takes every role but the builder's and the fixer's.
    pub fn direction(&self, cell: &Cell) -> Direction {
        let terms = &self.batch.terms;
        let entrant = |role| match role {
            ModelRole::Designer if cell.is_design => Some(&terms.judge),
            _ if cell.is_design => None,
            ModelRole::Builder | ModelRole::Fixer => cell.model,
            ModelRole::Player | ModelRole::Critic => Some(&terms.judge),
            ModelRole::Designer | ModelRole::Reviewer => cell.model.and(Some(&terms.judge)),
        };
        let cast =
            ModelRole::ALL.into_iter().filter_map(|role| Some((role, entrant(role)?.casting.clone()?)));
        Direction {
            cast: cast.collect(),
            seed: cell.seed,
            fresh: terms.fresh,
            candidates: terms.candidates,
            panel: terms.panel,
            ..Direction::default()
        }
    }

    /// Its claim on the batch's money: none, if nothing that it calls has a price.
    pub fn parts(&self, cell: &Cell) -> f64 {
        let mut prices = self.direction(cell).cast.into_values().filter_map(|casting| casting.price);
        match (prices.any(|price| price.input + price.output > 0.0), cell.is_design) {
            (false, _) => 0.0,
            (true, true) => DESIGN_PARTS,
            (true, false) => GAME_PARTS,
        }
    }

    /// What one part is worth at the start. `None` without a cap, or with nothing to pay for.
    pub fn dollars_for_a_part(&self) -> Option<f64> {
        let parts: f64 = self.runs().map(|cell| self.parts(&cell)).sum();
        self.batch.terms.budget.dollars.filter(|_| parts > 0.0).map(|cap| cap / parts)
    }

    pub(crate) fn purpose(&self, cell: &Cell) -> Purpose {
        let terms = &self.batch.terms;
        match cell.model {
            _ if cell.is_design => {
                Purpose::Design(self.cells_of(cell.number).into_iter().map(|cell| cell.run).collect())
            }
            Some(model) => {
                let mut limits = terms.limits.clone();
                limits.polish &= model.casting.is_some();
                Purpose::Improve(limits)
            }
            None => Purpose::Test(Gate {
                fail_on: terms.fail_on,
                required: Vec::new(),
                baseline: None,
                accepted: Vec::new(),
            }),
        }
    }

    /// `source`, `game` and `template` are the run's own copies.
    pub(crate) fn request(
        &self,
        cell: &Cell,
        source: Source,
        game: Option<(Key<Game>, String)>,
        template: Option<TemplateSource>,
        dollars: Option<f64>,
    ) -> Request {
        let terms = &self.batch.terms;
        Request {
            name: cell.input.name.clone(),
            purpose: self.purpose(cell),
            source,
            doc_path: None,
            game,
            template,
            model: cell.model.unwrap_or(&terms.judge).name.clone(),
            direction: self.direction(cell),
            budget: Budget { dollars, ..terms.budget },
            seed: cell.seed,
            rubric: terms.rubric.clone(),
            is_local: self.batch.is_local,
            batch: Some(self.batch.id.clone()),
        }
    }

    pub(crate) fn design_of(&self, cell: &Cell) -> RunId {
        self.design_id(cell.number)
    }

    fn design_id(&self, number: usize) -> RunId {
        self.id(number, "d")
    }

    fn cells_of(&self, number: usize) -> Vec<Cell<'_>> {
        let (terms, input) = (&self.batch.terms, &self.inputs[number - 1]);
        let models = if input.is_test { vec![None] } else { terms.models.iter().map(Some).collect() };
        let crossed = models.into_iter().flat_map(|model| terms.seeds.iter().map(move |seed| (model, *seed)));
        let cell = |(n, (model, seed)): (usize, _)| Cell {
            run: self.id(number, &format!("r{n}")),
            input,
            model,
            seed,
            is_design: false,
            number,
        };
        (1..).zip(crossed).map(cell).collect()
    }

    /// Ids sort by input, each design before its runs, and a local batch begins them in that order.
    fn id(&self, number: usize, suffix: &str) -> RunId {
        let digits = self.inputs.len().to_string().len();
        format!("{}-{number:0digits$}{suffix}", self.batch.id)
            .parse()
            .expect("a batch's id is short, and digits are safe")
    }
}
