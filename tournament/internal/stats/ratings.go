package stats

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// PriorElo is the standard deviation of the normal prior on each rating. It is
// wide enough to matter only for a player who wins or loses nearly everything.
const PriorElo = 500

const eloPerNat = 400 / math.Ln10

// A Meeting is the wins of players A and B against each other.
type Meeting struct {
	A, B         int
	WinsA, WinsB int
}

// Ratings are Bradley–Terry strengths on the Elo scale, with a mean of 0.
type Ratings struct {
	Elo []float64
	cov mat.SymDense // the covariance of the strengths in nats, before centring
}

// Rate fits n players' ratings by Newton's method, with a normal prior of
// priorElo. The prior makes the curvature positive definite whatever the results.
func Rate(n int, meetings iter.Seq[Meeting], priorElo float64) *Ratings {
	precision := eloPerNat * eloPerNat / (priorElo * priorElo)
	strength := make([]float64, n)
	curvature := mat.NewSymDense(n, nil)
	step := make([]float64, n)
	var factors mat.Cholesky

	for range 500 {
		slope := derivatives(strength, meetings, precision, curvature)
		factors.Factorize(curvature)
		_ = factors.SolveVecTo(mat.NewVecDense(n, step), mat.NewVecDense(n, slope)) // An error only warns of rounding.
		size := floats.Norm(step, math.Inf(1))
		floats.AddScaled(strength, 1/max(size, 1), step) // A long step may overshoot.
		if size < 1e-9 {
			break
		}
	}

	r := &Ratings{Elo: strength}
	_ = factors.InverseTo(&r.cov) // An error only warns of rounding.
	floats.AddConst(-stat.Mean(strength, nil), r.Elo)
	floats.Scale(eloPerNat, r.Elo)
	return r
}

// derivatives returns the gradient of the log posterior, and puts its negated Hessian in curvature.
func derivatives(strength []float64, meetings iter.Seq[Meeting], precision float64, curvature *mat.SymDense) []float64 {
	slope := make([]float64, len(strength))
	curvature.Zero()
	add := func(i, j int, value float64) { curvature.SetSym(i, j, curvature.At(i, j)+value) }
	for i, s := range strength {
		slope[i] = -precision * s
		add(i, i, precision)
	}

	for m := range meetings {
		games := float64(m.WinsA + m.WinsB)
		p := 1 / (1 + math.Exp(strength[m.B]-strength[m.A]))
		surprise, information := float64(m.WinsA)-games*p, games*p*(1-p)
		slope[m.A] += surprise
		slope[m.B] -= surprise
		add(m.A, m.A, information)
		add(m.B, m.B, information)
		add(m.A, m.B, -information)
	}
	return slope
}

// Margin returns half the width of the 95% interval of player i's rating.
func (r *Ratings) Margin(i int) float64 {
	// Games say nothing of the mean rating, so its variance, which centring
	// removes, is the mean of any row.
	variance := r.cov.At(i, i) - stat.Mean(mat.Row(nil, i, &r.cov), nil)
	return z95() * eloPerNat * math.Sqrt(max(variance, 0))
}

// Above reports whether player i is stronger than j at the 95% level.
func (r *Ratings) Above(i, j int) bool {
	variance := r.cov.At(i, i) + r.cov.At(j, j) - 2*r.cov.At(i, j)
	return r.Elo[i]-r.Elo[j] > z95()*eloPerNat*math.Sqrt(max(variance, 0))
}
