subroutine smooth(a, n)
  integer :: n, i
  real :: a(n), t(3)
#ifdef __SX__
  !$acc parallel loop copy(a)
  do i = 1, n
    t(1) = a(i) ! note: missing-private
    a(i) = 2*t(1)
  end do
#endif
end subroutine
