package stats

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A symmetric is a symmetric matrix, of which the upper half is kept.
type symmetric blas64.Symmetric

func newSymmetric(n int) symmetric {
	return symmetric{N: n, Stride: n, Uplo: blas.Upper, Data: make([]float64, n*n)}
}

func (s symmetric) index(i, j int) int { return min(i, j)*s.Stride + max(i, j) }

func (s symmetric) at(i, j int) float64 { return s.Data[s.index(i, j)] }

func (s symmetric) add(i, j int, value float64) { s.Data[s.index(i, j)] += value }

// A cholesky is the factors of a matrix. Each step below overwrites its input.
type cholesky blas64.Triangular

// factorize needs a positive definite matrix.
func (s symmetric) factorize() cholesky {
	factors, _ := lapack64.Potrf(blas64.Symmetric(s))
	return cholesky(factors)
}

// solve returns the vector that the matrix turns into b.
func (c cholesky) solve(b []float64) []float64 {
	lapack64.Potrs(blas64.Triangular(c), blas64.General{Rows: len(b), Cols: 1, Stride: 1, Data: b})
	return b
}

// invert returns the inverse of the matrix.
func (c cholesky) invert() symmetric {
	inverse, _ := lapack64.Potri(blas64.Triangular(c))
	return symmetric(inverse)
}
