# R's fits of formulas with bases, cuts, comparisons and no intercept, on a made-up table with blank cells.
# Run in this folder: Rscript bases.R
library(splines)
set.seed(4)
n <- 120
d <- data.frame(
  x = round(runif(n, 1, 9), 1), z = round(rnorm(n, 2000, 8)), w = round(rexp(n), 2), k = sample(1:4, n, TRUE),
  g = sample(c("a", "b", "c"), n, TRUE), h = sample(c("u", "v"), n, TRUE), t = round(runif(n, 1, 3), 1),
  tied = pmax(round(rnorm(n, 1, 2)), 0)
)
d$y <- rnbinom(n, mu = d$t * exp(1 + sin(d$x / 2)), size = 4) * rbinom(n, 1, 0.75)
d$y[order(d$x)[c(1, 2, n)]] <- NA
d$w[c(5, 50)] <- NA
new <- data.frame(
  x = c(-1, 1, 3, 5, 8.25, 9, 11), z = c(1960, 1990, 2000, 2001, 2010, 2020, 2040), w = c(0, .5, 1, NA, 2, 3, 9),
  k = c(1:4, 1:3), g = c("a", "b", "c", "a", "b", "c", "a"), h = c("u", "v", "u", "v", "u", "v", "u"), t = 1:7,
  tied = c(0, 0, 1, 2, 3, 4, 5)
)
# Any tighter, and R would no longer find the aliased columns.
tight <- glm.control(1e-10, 200)
fits <- list(
  poisson = function(f) glm(f, poisson, d, control = tight),
  logistic = function(f) glm(f, binomial, d, control = tight),
  ols = function(f) glm(f, gaussian, d),
  negbin = function(f) MASS::glm.nb(f, d, control = glm.control(1e-11, 200)),
  zip = function(f) pscl::zeroinfl(f, d, reltol = 1e-15),
  hurdle = function(f) pscl::hurdle(f, d, reltol = 1e-15)
)
formulas <- list(
  poisson = c(
    "y ~ poly(x, 3) + g", "y ~ poly(z, degree = 4)", "y ~ poly(x, 1)", "y ~ poly(x, 2, raw = TRUE) * h",
    "y ~ poly(x, 2):poly(z, 2)", "y ~ poly(log(t), 2, raw = T)",
    "y ~ ns(x, 1)", "y ~ ns(x, 2)", "y ~ ns(x, df = 3) * h", "y ~ ns(w, df = 4) + offset(log(t))", "y ~ ns(z, 7)",
    "y ~ ns(x, knots = c(6, 3), Boundary.knots = c(2, 8))", "y ~ ns(x, df = 4, Boundary.knots = c(2, 8))",
    "y ~ ns(x, 4, intercept = TRUE) - 1", "y ~ ns(tied, 3)", "y ~ bs(tied, 5)",
    "y ~ bs(x)", "y ~ bs(x, df = 5) + w", "y ~ bs(x, knots = seq(3, 7, by = 2), degree = 1)",
    "y ~ bs(x, df = 4, degree = 2, Boundary.knots = c(2, 8))", "y ~ bs(x, knots = c(5, 5)) + g",
    "y ~ cut(x, 3)", "y ~ cut(z, 4) + x", "y ~ cut(x, c(2, 5, 8)) * h", "y ~ cut(x, breaks = c(-Inf, 3, Inf))",
    "y ~ cut(k, 1:4, include.lowest = TRUE)", "y ~ cut(k, c(1, 2, 4), right = FALSE, include.lowest = TRUE)",
    "y ~ cut(x, c(0, 3, 5, Inf), right = FALSE)", 'y ~ cut(x, c(0, 5, 10), labels = c("low", "high"))',
    "y ~ cut(x, c(2, 4, 6, 8), labels = FALSE)",
    "y ~ scale(x) * scale(w)", "y ~ scale(x, scale = FALSE) + scale(z, center = 2000, scale = 10)",
    "y ~ scale(x, center = FALSE)",
    'y ~ relevel(factor(g), ref = "c") * x', "y ~ relevel(factor(k), 3)", "y ~ as.factor(k)",
    'y ~ factor(g, levels = c("c", "a"))', 'y ~ factor(k, levels = 4:1, labels = c("p", "q", "r", "s"))',
    'y ~ relevel(cut(x, c(0, 3, 6, 10)), ref = "(3,6]")',
    "y ~ x - 1", "y ~ 0 + g", "y ~ 0 + x + g + h + offset(log(t))", "y ~ -1 + g * h", "y ~ g/x - 1", "y ~ 0 + x:g + h",
    "y ~ 0 + g:h", "y ~ 0 + I(x > 5) + g", "y ~ 0 + x + 1", "y ~ 0 + x + x:h",
    "y ~ I(x > 5)", 'y ~ I(g == "a") * x', 'y ~ x:I(g != "a")', "y ~ I(t <= 2 & k == 2 | x >= 8)",
    'y ~ I(g %in% c("a", "c")) + I(!(k < 3))', "y ~ x + I((x - 5) * (x > 5))", "y ~ factor(x > 5) + as.numeric(k > 2)"
  ),
  logistic = c("y > 0 ~ ns(x, 2)", "I(y > 0) ~ 0 + x"),
  ols = c("y ~ 0 + x", "y ~ 0 + g + poly(x, 2)"),
  negbin = c("y ~ 0 + g + offset(log(t))", "y ~ bs(x, 4) + I(k > 2)"),
  zip = c("y ~ ns(x, 3) | poly(z, 2)", "y ~ 0 + h + x | 0 + h", "y ~ 0 + x"),
  hurdle = c("y ~ poly(x, 2) * h | scale(z) + cut(x, c(-5, 4, 15))", "y ~ 0 + g | x - 1")
)

# R would make cut(x, 3) anew on other rows, and fails on a level that it has not seen.
predicted <- function(fit, text) {
  if (grepl("cut\\([xz], [0-9]\\)|levels = c", text)) return(NULL)
  unname(suppressWarnings(predict(fit, new, type = "response")))
}
one <- function(model, text) {
  fit <- suppressWarnings(fits[[model]](as.formula(text)))
  found <- list(model = model, formula = text, n = length(fitted(fit)), loglik = c(logLik(fit)))
  found$coef <- as.list(na.omit(coef(fit)))
  found$predicted <- predicted(fit, text)
  found$null_deviance <- fit$null.deviance
  if (model == "poisson") {
    tests <- suppressWarnings(drop1(fit, test = "LRT"))[-1, ]
    found$drop1 <- Map(c, setNames(tests$Df, rownames(tests)), tests$LRT)
  }
  found
}
json <- function(value) {
  if (is.list(value)) {
    pairs <- sprintf("%s: %s", encodeString(names(value), quote = '"'), vapply(value, json, ""))
    return(paste0("{", paste(pairs, collapse = ", "), "}"))
  }
  cells <- if (is.character(value)) encodeString(value, quote = '"') else sprintf("%.11g", as.numeric(value))
  cells[is.na(value)] <- "null"
  if (length(value) == 1) cells else paste0("[", paste(cells, collapse = ", "), "]")
}
cases <- unlist(lapply(names(formulas), function(model) lapply(formulas[[model]], function(f) json(one(model, f)))))
cat('{"data": ', json(d), ',\n"new": ', json(new), ',\n"cases": [\n', paste(cases, collapse = ",\n"), "\n]}\n",
  sep = "", file = "bases.json")
