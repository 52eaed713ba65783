// Generated from the core's models by `python build.py types`. Do not edit.
export const TRAITS = {
  poisson: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: false,
  },
  quasipoisson: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: false,
  },
  negbin: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: false,
  },
  zip: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
  },
  zinb: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
  },
  hurdle: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
  },
  hurdle_negbin: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
  },
  ols: {
    is_of_counts: false,
    is_binary: false,
    is_linear: true,
    has_zero_part: false,
  },
  logistic: {
    is_of_counts: false,
    is_binary: true,
    is_linear: false,
    has_zero_part: false,
  },
};
