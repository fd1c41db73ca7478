! 448 KB per thread is under the limit of 512 KiB, but the driver reserves it for every resident thread.
subroutine assemble(n, res)
  implicit none
  integer, parameter :: points = 70, operators = 25, dofs = 32
  integer, intent(in) :: n
  real(8), intent(out) :: res(n)
  real(8) :: basis(dofs, points, operators)
  integer :: e
  !$acc parallel loop private(basis) copyout(res)
  do e = 1, n
    basis = e
    res(e) = sum(basis)
  end do
end subroutine assemble
