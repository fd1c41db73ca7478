subroutine drive(n, t, box)
  use physics, only: step => advance, cell
  implicit none
  integer, intent(in) :: n
  real(8), intent(inout) :: t(40, n)
  type(cell), intent(in) :: box
  integer :: c
  !$acc parallel loop copy(t) copyin(box)
  do c = 1, n
    call step(t(:, c))
    call box%mix(t(:, c)) ! error: oversized-private bytes=800000
  end do
end subroutine drive
