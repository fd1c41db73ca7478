module budget
  implicit none
contains
  subroutine report(step, field)
    integer, intent(in) :: step
    real, intent(in) :: field(:)
    real :: energy
    integer :: i
    energy = 0
    do i = 1, size(field)
      energy = energy + field(i)**2
    end do
    print *, step, energy
  end subroutine report
end module budget
