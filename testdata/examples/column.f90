module column
  implicit none
  integer, parameter :: levels = 137
contains
  subroutine relax(nlev, t, weight)
    !$acc routine seq
    integer, intent(in) :: nlev
    real(8), intent(inout) :: t(nlev)
    real(8), intent(in), optional :: weight
    real(8) :: old(nlev)
    old = t
    t(2:) = weight*old(2:) + (1 - weight)*old(:nlev-1)
  end subroutine relax

  subroutine relax_all(ncol, t)
    integer, intent(in) :: ncol
    real(8), intent(inout) :: t(levels, ncol)
    integer :: c
    !$acc parallel loop copy(t)
    do c = 1, ncol
      call relax(levels, t(:, c))
    end do
  end subroutine relax_all
end module column
