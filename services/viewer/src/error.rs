//! Errors as HTTP responses.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use playproof_proto::Problem;
use serde_json::json;

/// A [`Problem`] means that the request names something that is not there. The rest are the store's failures.
#[derive(Debug)]
pub struct ApiError(anyhow::Error);

pub type ApiResult<T> = Result<T, ApiError>;

impl<E: Into<anyhow::Error>> From<E> for ApiError {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, text) = match self.0.downcast_ref::<Problem>() {
            Some(Problem { cause, hint }) => (StatusCode::NOT_FOUND, format!("{cause}; {hint}")),
            None => {
                tracing::warn!(error = format!("{:#}", self.0), "a request failed");
                // The causes beneath may name the store's address.
                (StatusCode::INTERNAL_SERVER_ERROR, self.0.to_string())
            }
        };
        (status, Json(json!({ "error": text }))).into_response()
    }
}
