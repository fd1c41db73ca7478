! Each thread gets its own copy of a 1.4 MB work array.
subroutine spectra(n, res)
  implicit none
  integer, parameter :: dp = selected_real_kind(15, 300), nb = 300
  integer, intent(in) :: n
  real(dp), intent(out) :: res(n)
  complex(dp) :: work(nb, nb)
  integer :: j
  !$acc parallel loop gang vector private(work) copyout(res)
  do j = 1, n
    work = cmplx(j, 1, dp)
    res(j) = abs(sum(work))
  end do
end subroutine spectra
