subroutine zero_until_negative(n, a, bins)
  implicit none
  integer, intent(in) :: n
  real(8), intent(inout) :: a(n), bins(512)
  integer :: i
  !$acc parallel loop copy(a)
  do i = 1, n
    if (a(i) < 0) exit
    a(i) = 0
  end do
  !$acc parallel loop copyin(a) reduction(+:bins)
  do i = 1, n
    bins(1 + mod(i, 512)) = bins(1 + mod(i, 512)) + a(i)
  end do
end subroutine zero_until_negative
