module diffusion
  implicit none
contains
  subroutine diffuse(u, flux)
    real, intent(inout) :: u(:)
    real, intent(out) :: flux(:)
    integer :: i
    !$acc parallel loop present(u, flux)
    do i = 1, size(flux)
      flux(i) = 0.25*(u(i) - u(i + 1))
    end do
    !$acc parallel loop present(u, flux)
    do i = 2, size(flux)
      u(i) = u(i) + flux(i - 1) - flux(i)
    end do
  end subroutine diffuse
end module diffusion
