! flags: --select core
module physics
  implicit none
  type :: cell
    real(8) :: depth
  contains
    procedure :: mix => mix_cell
  end type cell
  interface advance
    module procedure advance_single, advance_double
  end interface advance
contains
  subroutine advance_single(t)
    real(4), intent(inout) :: t(:)
    real(4) :: never_on_device(size(t))
    never_on_device = t
  end subroutine advance_single

  subroutine advance_double(t)
    real(8), intent(inout) :: t(:)
    real(8) :: copy(size(t)) ! warning: automatic-array bytes=320
    copy = t
  end subroutine advance_double

  subroutine mix_cell(self, t)
    class(cell), intent(in) :: self
    real(8), intent(inout) :: t(:)
    real(8) :: table(100000)
    real(8), save :: kept(100000)
    table = self%depth
  end subroutine mix_cell
end module physics
