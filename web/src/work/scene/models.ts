// Generated from the core's models by `python build.py types`. Do not edit.
export const TRAITS = {
  poisson: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: false,
    mean_symbol: "λ",
  },
  quasipoisson: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: false,
    mean_symbol: "μ",
  },
  negbin: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: false,
    mean_symbol: "μ",
  },
  zip: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
    mean_symbol: "μ",
  },
  zinb: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
    mean_symbol: "μ",
  },
  hurdle: {
    is_of_counts: true,
    is_binary: false,
    is_linear: false,
    has_zero_part: true,
    mean_symbol: "μ",
  },
  ols: {
    is_of_counts: false,
    is_binary: false,
    is_linear: true,
    has_zero_part: false,
    mean_symbol: "μ",
  },
  logistic: {
    is_of_counts: false,
    is_binary: true,
    is_linear: false,
    has_zero_part: false,
    mean_symbol: "μ",
  },
};
