# Run in this folder, it writes two_parts.json.
library(pscl)
tables <- list(quine = read.csv("../counts/quine.csv"), ships = subset(read.csv("../counts/ships.csv"), service > 0))
listed <- function(values) paste0("[", paste(sprintf("%.12g", values), collapse = ", "), "]")
case <- function(table, model, formula) {
    fitter <- if (startsWith(model, "hurdle")) hurdle else zeroinfl
    dist <- if (model %in% c("zinb", "hurdle_negbin")) "negbin" else "poisson"
    fit <- fitter(as.formula(formula), data = tables[[table]], dist = dist, reltol = 1e-15)
    sprintf(
        '{"table": "%s", "model": "%s", "formula": "%s",\n "loglik": %.12g, "df": %d, "theta": %s,\n "coef": %s,\n "se": %s,\n "means": %s,\n "pearson": %s}',
        table, model, formula, logLik(fit), fit$df.residual, listed(fit$theta), listed(coef(fit)),
        listed(sqrt(diag(vcov(fit)))), listed(fitted(fit)[1:5]), listed(residuals(fit, "pearson")[1:5])
    )
}
cases <- c(
    case("ships", "hurdle", "incidents ~ period + offset(log(service)) | period + offset(log(service))"),
    case("ships", "zip", "incidents ~ period | period + offset(-log(service))"),
    case("ships", "zinb", "incidents ~ period | offset(-log(service))"),
    case("ships", "hurdle_negbin", "incidents ~ period + offset(log(service)) | offset(log(service))"),
    case("quine", "hurdle_negbin", "Days ~ Eth + Sex + Age + Lrn | Eth + Sex")
)
writeLines(c("[", paste(cases, collapse = ",\n"), "]"), "two_parts.json")
