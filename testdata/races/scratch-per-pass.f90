subroutine bands(out, edges, flux)
  real :: out(1000), flux(1000, 64)
  integer :: edges(2, 8), span(2), i, b
  !$acc parallel loop gang vector copy(out) copyin(edges, flux)
  do i = 1, 1000
    !$acc loop seq
    do b = 1, 8
      span(:) = edges(:, b) ! error: missing-private
      out(i) = out(i) + sum(flux(i, span(1):span(2)))
    end do
  end do
end subroutine

subroutine under_an_option(out, salt, depth, salty)
  real :: out(1000), salt(1000, 8), column(8)
  integer :: depth(1000), i
  logical :: salty
  !$acc parallel loop gang vector copy(out) copyin(salt, depth)
  do i = 1, 1000
    if (depth(i) < 2) cycle
    if (salty) then
      column = salt(i, :) ! warning: missing-private
    end if
    out(i) = sum(column)
  end do
end subroutine
