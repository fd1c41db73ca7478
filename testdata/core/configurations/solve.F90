! flags: --select core
#if defined(FAST) && !defined(SAFE)
#define EARLY_OUT
#endif
subroutine solve(n, res)
  use sizes
  integer :: n, j
  real(8) :: res(n), tile(nq)
#ifdef FINE_GRID
  !$acc parallel loop gang private(tile) ! warning: oversized-private bytes=80000
#else
  !$acc parallel loop gang private(tile)
#endif
  do j = 1, n
    tile = j
#ifdef EARLY_OUT
    if (res(j) < 0) return ! error: branch-out-of-region
#endif
#ifndef _OPENACC
    if (res(j) > 9) return
#endif
#ifndef USE_GPU
    if (res(j) > 8) return
#endif
#if 0
    return
#endif
    res(j) = sum(tile)
  end do
end subroutine solve
