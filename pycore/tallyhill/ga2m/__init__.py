"""GA²M: g(E y) = β₀ + Σ fᵢ(xᵢ) + Σ fᵢⱼ(xᵢ, xⱼ), with the pairs chosen by FAST."""
