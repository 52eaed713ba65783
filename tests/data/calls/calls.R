# Writes calls.json: what R makes of each call. Run `Rscript calls.R` in this folder.
library(MASS)
library(pscl)
library(splines)

calls <- list(
  ships = r"---(
glm(incidents ~ type + year + period + offset(log(service)), family = poisson, data = ships, subset = service > 0)
glm(incidents ~ type + year, poisson, ships, subset = (service != 0), offset = log(service))
glm(incidents ~ offset(log(service)) + type, family = quasipoisson(), data = subset(ships, service > 0))
glm(incidents ~ type + log(service), family = "poisson", data = ships[ships$service > 0, ])
glm(incidents ~ type, fam = poisson(link = "log"), dat = ships, off = log(service / 1000), sub = service > 0 & type != "E")
glm(incidents ~ year, family = poisson, data = ships, subset = type %in% c("A", "B") | !service < 1000)
glm(incidents ~ year, family = poisson, data = ships, subset = !type %in% c('C', 'D') & !is.na(service))
glm(incidents ~ type, family = quasi(link = log, variance = "mu"), data = ships)
glm(incidents ~ period + (type == "A" & service > 500), poisson, ships, subset = , weights = NULL)
glm(incidents > 0 ~ sqrt(service), family = binomial(link = logit), data = ships)
zeroinfl(incidents ~ period + offset(log(service) / 4), data = ships, subset = service > 0)
zeroinfl(incidents ~ period, offset = log(service) / 4, data = ships, subset = service > 0)
hurdle(incidents ~ period + offset(log(service)), ships, service > 0)
hurdle(incidents ~ period, offset = log(service), data = ships, subset = service > 0, zero.dist = "binomial")
)---",
  quine = r"---(
quine.nb <- glm.nb(Days ~ .^2, data = quine)
m = MASS::glm.nb(Days ~ Sex/(Age + Eth*Lrn), quine, link = log, init.theta = 1, maxit = 100)
summary(m1 <- glm.nb(formula = Days ~ Eth + Age, data = quine, control = glm.control(maxit = 50)))
(m <- glm(Days ~ Eth * Sex, family = stats::poisson("log"), data = quine, na.action = na.omit, x = TRUE))
glm(Days ~ ., data = quine)
lm(Days ~ Age + Sex, quine, -c(1, 5, 72))
lm(Days ~ . - Lrn, data = quine[-(1:10), ], subset = -1)
glm("Days ~ Age", poisson, quine, subset = 1:100)
glm(as.formula("Days ~ Age - 1"), poisson(log), data = quine, subset = -which(Days > 50))
with(quine, glm(Days ~ Eth, family = poisson))
glm(quine$Days ~ quine$Eth + quine$Sex, family = poisson)
glm(data = quine, family = poisson, formula = Days ~ 0 + Age, weights = NULL, start = rep(2, 4))
pscl::zeroinfl(Days ~ Eth + Age | Sex, data = quine, dist = "negbin", link = "logit", method = "BFGS", maxit = 500)
zeroinfl(Days ~ Eth | ., data = quine, dist = "pois")
hurdle(Days ~ ., data = quine, dist = "negbin", zero = "binomial")
hurdle(Days ~ Age + Lrn | Eth, data = quine, dist = "poisson", link = "logit")
f1 <- formula(Days ~ Eth * Sex | Eth); Zip1 <- zeroinfl(f1, dist = c("poisson"), data = quine)
f <- Days ~ Eth + Sex %in% Eth; glm(f, family = c("poisson"), data = quine)
glm(Days ~ Age + -1, poisson, quine, subset = Days < max(Days), start = log(tapply(quine$Days, quine$Age, mean))[1:4])
)---",
  doctors = r"---(
glm(deaths ~ age + I(age^2) + smoker + smoker:age + offset(log(person_years)), family = poisson(), data = doctors)
glm(deaths ~ factor(age) + smoker, offset = log(person_years), family = poisson, data = doctors, subset = age >= 50)
glm(deaths ~ . + offset(log(person_years)), family = poisson, data = doctors)
glm(deaths ~ . - person_years, offset = log(person_years), family = poisson, data = doctors)
glm(deaths ~ smoker + offset(log(person_years)), offset = age / 10, family = poisson, data = doctors)
glm(deaths ~ age, family = poisson, data = doctors, subset = age != "60" & deaths / person_years < 0.02)
glm(deaths ~ smoker + offset(log(person_years) / 2), offset = log(person_years)/2, family = poisson, data = doctors)
glm(deaths ~ I((age - mean(age)) / sd(age)) + poly(x = person_years, degree = 2), poisson, doctors)
)---",
  aids_uk = r"---(
glm(cases ~ ns(quarter, df = 3), family = poisson, data = aids_uk, subset = quarter <= 30)
glm(cases ~ splines::bs(quarter, df = 5), family = quasipoisson, data = aids_uk)
glm(cases ~ poly(quarter, 2), poisson, aids_uk, subset = -c(1:3, 38))
glm(cases ~ quarter + cos(2 * pi * quarter / 4) + sin(2 * pi * quarter / 4), family = poisson, data = aids_uk)
)---",
  insurance = r"---(
glm(Claims ~ District + Group + Age + offset(log(Holders)), data = insurance, family = poisson)
glm(Claims ~ Group, family = poisson, data = insurance, weights = Holders, subset = Holders < 50)
glm(Claims ~ . - Holders, family = poisson, data = insurance, weights = insurance$Holders)
glm(Claims ~ ., poisson, insurance, Holders)
glm.nb(Claims ~ 1, insurance, Holders, Holders < 100)
)---"
)

entries <- character()
for (table in names(calls)) {
  assign(table, read.csv(sprintf("../counts/%s.csv", table)))
  for (call in strsplit(trimws(calls[[table]]), "\n")[[1]]) {
    fit <- eval(parse(text = sub("^summary", "", call)))
    figure <- function(x) if (is.null(x) || is.na(x)) "null" else sprintf("%.15g", x)
    entries <- c(entries, sprintf(
      '{"table": "%s", "call": %s, "coefficients": %d, "loglik": %s, "deviance": %s}',
      table, encodeString(call, quote = '"'), sum(!is.na(coef(fit))), figure(logLik(fit)), figure(fit$deviance)
    ))
  }
}
writeLines(c("[", paste(entries, collapse = ",\n"), "]"), "calls.json")
